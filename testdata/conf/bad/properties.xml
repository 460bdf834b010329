fs.defaultFS=hdfs://nn
