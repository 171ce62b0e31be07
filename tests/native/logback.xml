<!-- openapi-generator's batch mode sets its loggers to ERROR. This lets its warnings through. -->
<configuration>
  <turboFilter class="ch.qos.logback.classic.turbo.DynamicThresholdFilter">
    <key>none</key>
    <defaultThreshold>INFO</defaultThreshold>
    <onHigherOrEqual>ACCEPT</onHigherOrEqual>
    <onLower>DENY</onLower>
  </turboFilter>
  <appender name="STDOUT" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %logger{0}: %msg%n</pattern></encoder>
  </appender>
  <root><appender-ref ref="STDOUT"/></root>
</configuration>
