import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;

/** Takes a comma list of keys and a command line, and prints the keys' values and the other arguments. */
public class Options {
  public static void main(String[] args) throws Exception {
    OldNames.register();
    Configuration conf = new Configuration();
    String[] rest = new GenericOptionsParser(conf, Arrays.copyOfRange(args, 1, args.length)).getRemainingArgs();
    for (String key : args[0].split(",")) {
      System.out.println(key + "=" + conf.get(key));
    }
    System.out.println(String.join(" ", rest));
  }
}
