# Run release/build first. As an init container the image brings the jar. As a debug container its Java runs the commands.
FROM eclipse-temurin:21-jre
COPY --chmod=644 target/release/poolscope.jar /poolscope.jar
USER 65532:65532
ENTRYPOINT ["java", "-jar", "/poolscope.jar"]
