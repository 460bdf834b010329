<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>before</name><value>inner</value></property>
  <property><name>after</name><value>inner</value></property>
  <property><name>locked</name><value>inner</value><final>true</final></property>
  <xi:include href="parts/third.xml"/>
</configuration>
