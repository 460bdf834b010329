<configuration>
  <property><name>a</name><value>1</value></property>
  <property><name>b</value></property>
</configuration>
