import org.apache.hadoop.util.VersionInfo;

/** Prints Hadoop's release, Java's version and the first argument. */
public class PrintVersion {
  public static void main(String[] args) {
    System.out.print(
        VersionInfo.getVersion() + " " + System.getProperty("java.specification.version") + " " + args[0]);
  }
}
