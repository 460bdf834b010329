import java.io.File;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Prints what Hadoop makes of settings files, a line for each key: file name, key, then the value
 * raw, expanded, and as int, long, size, double (its bits), boolean, nanoseconds and list. A value
 * that is refused prints as "!", and so does a whole file. Text is escaped as in a URL.
 */
public class Describe {
  public static void main(String[] files) throws Exception {
    OldNames.register();
    for (String file : files) {
      String name = new File(file).getName();
      Configuration conf = new Configuration(false);
      Set<String> keys = new TreeSet<>();
      try {
        conf.addResource(new Path(file));
        conf.forEach(entry -> keys.add(entry.getKey()));
      } catch (RuntimeException e) {
        System.out.println(name + "\t!");
      }
      for (String key : keys) {
        System.out.println(String.join("\t", name, Text.escape(key), Text.escape(conf.getRaw(key)),
            attempt(() -> Text.escape(conf.get(key))),
            attempt(() -> conf.getInt(key, 0)),
            attempt(() -> conf.getLong(key, 0)),
            attempt(() -> conf.getLongBytes(key, 0)),
            attempt(() -> Long.toHexString(Double.doubleToLongBits(conf.getDouble(key, 0)))),
            attempt(() -> conf.getBoolean(key, true) == conf.getBoolean(key, false) ? conf.getBoolean(key, true) : "!"),
            attempt(() -> conf.getTimeDuration(key, 0, TimeUnit.NANOSECONDS)),
            attempt(() -> {
              List<String> items = new ArrayList<>(Arrays.asList(conf.getTrimmedStrings(key)));
              items.removeIf(String::isEmpty);
              return Text.escape(String.join("|", items));
            })));
      }
    }
  }

  static String attempt(Callable<Object> getter) {
    try {
      return getter.call().toString();
    } catch (Exception e) {
      return "!";
    }
  }
}
