<?xml version="1.0"?>
<?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
<!-- a comment -->
<configuration>
  <property><name> spaced.name
</name><value> spaced value
 </value></property>
  <property><name>escapes</name><value>&lt;&amp;&gt;&quot;&apos; &#13;&#x0A;&#x1F327; &amp;lt;</value></property>
  <property><name>cdata</name><value>a<![CDATA[<b> &amp; &#1; ]]>c</value></property>
  <property><name>comment</name><value>a<!-- & b -->c</value></property>
  <property><name>markup</name><value>a<b>b</b>c</value></property>
  <property><name>replaced</name><value>1</value></property>
  <property><name>replaced</name><value>2</value></property>
  <property><name>kept</name><value>1</value></property>
  <property><name>kept</name><value></value></property>
  <property><name>empty</name><value></value></property>
  <property><name>blank</name><value> </value></property>
  <property><name>fixed</name><value>1</value><final>true</final></property>
  <property><name>fixed</name><value>2</value></property>
  <property><name>fixed.empty</name><value></value><final>true</final></property>
  <property><name>fixed.empty</name><value>2</value></property>
  <property><name>not.fixed</name><value>1</value><final> true </final></property>
  <property><name>not.fixed</name><value>2</value></property>
  <property><value>reversed</value><description>ignored</description><name>order</name></property>
  <property><value>nameless</value></property>
  <property name="short" value="a	b
c&#10;d &amp; e"/>
  <property name="short.empty" value=""/>
  <property name="short.fixed" value="1" final="true"/>
  <property name="short.fixed" value="2"/>
  <property name="both" value="attribute"><value>element</value></property>
  <configuration>
    <property><name>nested</name><value>yes</value></property>
  </configuration>
</configuration>
