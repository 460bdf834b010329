<configuration>
  <property><name>a</name><value>1</value></property>
  <property><name>b</name><value>2</value