# For kubectl debug --custom. Give the user and group of the JVM, whose files and signals are then within reach.
securityContext:
  runAsUser: 1000
  runAsGroup: 1000
