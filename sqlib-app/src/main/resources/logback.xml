<!-- In force until config.yml is read. Without it, Logback writes everything to standard output. -->
<configuration>
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger: %message%n%exception{8}</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="errors"/>
  </root>
</configuration>
