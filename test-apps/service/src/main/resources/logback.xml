<configuration>
  <!-- Stdout is kept for the ready line and the closing count. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %X %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="demo.shop.Faults" level="info"/>
  <root level="warn">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
