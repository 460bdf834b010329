import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/**
 * Reports how long a MiniDFSCluster with args[0] DataNodes takes to start and answer a call: the
 * first in this JVM, and later ones. The JVM's own start is left out.
 */
public class StartMiniCluster {
  public static void main(String[] args) throws Exception {
    for (int run = 0; run < 6; run++) {
      long start = System.nanoTime();
      try (MiniDFSCluster cluster =
          new MiniDFSCluster.Builder(new HdfsConfiguration())
              .numDataNodes(Integer.parseInt(args[0]))
              .build()) {
        cluster.getFileSystem().getFileStatus(new Path("/"));
        System.out.println("time " + (run == 0 ? "first " : "later ") + (System.nanoTime() - start));
      }
    }
    System.exit(0);
  }
}
