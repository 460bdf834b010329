<property><name>lone.property</name><value>yes</value></property>
