<configuration>
</configuration>
<configuration>
</configuration>
