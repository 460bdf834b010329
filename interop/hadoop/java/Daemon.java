import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * Runs the main method of a Hadoop daemon until standard input ends, so that no daemon outlives a
 * test that crashed. A NameNode with no storage yet is formatted first.
 */
public class Daemon {
  public static void main(String[] args) throws Exception {
    Thread watchdog = new Thread(Daemon::haltAtEndOfInput);
    watchdog.setDaemon(true);
    watchdog.start();

    if (args[0].equals(NameNode.class.getName())) {
      Configuration conf = new HdfsConfiguration();
      if (!new File(conf.get("dfs.namenode.name.dir")).exists()) {
        // Formatting registers the same metrics as the NameNode will, which only this mode allows.
        DefaultMetricsSystem.setMiniClusterMode(true);
        NameNode.format(conf);
      }
    }
    Object rest = Arrays.copyOfRange(args, 1, args.length);
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
  }

  private static void haltAtEndOfInput() {
    try {
      while (System.in.read() >= 0) {}
    } catch (IOException e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }
}
