<configuration>
  <property><name>a</name><value>A</value></property>
  <property><name>b</name><value>${a}B</value></property>
  <property><name>name</name><value>a</value></property>
  <property><name>twice</name><value>${b}-${b}</value></property>
  <property><name>inner</name><value>${${name}}</value></property>
  <property><name>unbound</name><value>${a} ${nothing} ${a}</value></property>
  <property><name>self</name><value>x${self}</value></property>
  <property><name>via.self</name><value>${a}${self}</value></property>
  <property><name>loop.1</name><value>${loop.2}</value></property>
  <property><name>loop.2</name><value>${loop.1}</value></property>
  <property><name>odd</name><value>${} ${ a} $a {a} $${a} ${a$} ${a</value></property>
  <property><name>brace</name><value>${a{a}</value></property>
  <property><name>short</name><value>${a</value></property>
  <property><name>nineteen</name><value>${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}</value></property>
  <property><name>twenty</name><value>${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}${a}</value></property>
  <property><name>env.set</name><value>${env.GOHADOOP_TEST_SET}|${env.GOHADOOP_TEST_SET-x}|${env.GOHADOOP_TEST_SET:-x}</value></property>
  <property><name>env.empty</name><value>${env.GOHADOOP_TEST_EMPTY}|${env.GOHADOOP_TEST_EMPTY-x}|${env.GOHADOOP_TEST_EMPTY:-x}</value></property>
  <property><name>env.unset</name><value>${env.GOHADOOP_TEST_UNSET-x-y}|${env.GOHADOOP_TEST_UNSET:-${a}}|${env.GOHADOOP_TEST_UNSET:-}|${env.GOHADOOP_TEST_UNSET}</value></property>
  <property><name>env.as.key</name><value>${env.set}</value></property>
  <property><name>number</name><value> ${digits}k </value></property>
  <property><name>digits</name><value>12</value></property>
</configuration>
