import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** Makes an erasure-coded folder and an encryption zone, each with one file. It needs Hadoop 3. */
public class MakeSpecialFolders {
  public static void main(String[] args) throws Exception {
    DistributedFileSystem fs = (DistributedFileSystem) FileSystem.get(new Configuration());
    Path striped = new Path("/striped");
    Path zone = new Path("/zone");
    fs.mkdirs(striped);
    fs.enableErasureCodingPolicy("XOR-2-1-1024k");
    fs.setErasureCodingPolicy(striped, "XOR-2-1-1024k");
    fs.mkdirs(zone);
    fs.createEncryptionZone(zone, "vault");
    for (Path folder : new Path[] {striped, zone}) {
      try (OutputStream out = fs.create(new Path(folder, "file"))) {
        out.write("data".getBytes("UTF-8"));
      }
    }
  }
}
