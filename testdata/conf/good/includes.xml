<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>before</name><value>outer</value></property>
  <xi:include href="parts/first.xml"/>
  <property><name>after</name><value>outer</value></property>
  <property><name>locked</name><value>outer</value></property>
  <xi:include href="missing.xml"><xi:fallback>
    <property><name>fallback.used</name><value>yes</value></property>
  </xi:fallback></xi:include>
  <xi:include href="missing.xml"><xi:fallback/></xi:include>
  <xi:include href="parts/second.xml"><xi:fallback>
    <property><name>fallback.unused</name><value>yes</value></property>
  </xi:fallback></xi:include>
</configuration>
