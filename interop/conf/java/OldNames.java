import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;

/** Prints each deprecated key and its current name. */
public class OldNames {
  public static void main(String[] args) throws Exception {
    register();
    Object context = ((AtomicReference<?>) field(Configuration.class, null, "deprecationContext")).get();
    Map<?, ?> keys = (Map<?, ?>) field(context.getClass(), context, "deprecatedKeyMap");
    for (Map.Entry<?, ?> key : new TreeMap<>(keys).entrySet()) {
      String[] current = (String[]) field(key.getValue().getClass(), key.getValue(), "newKeys");
      System.out.println(key.getKey() + "\t" + String.join(",", current));
    }
  }

  /** Loads the classes that add to the table. */
  static void register() throws Exception {
    Class.forName("org.apache.hadoop.hdfs.HdfsConfiguration");
    Class.forName("org.apache.hadoop.mapred.JobConf");
    Class.forName("org.apache.hadoop.yarn.conf.YarnConfiguration");
    Class.forName("org.apache.hadoop.streaming.StreamJob");
  }

  static Object field(Class<?> owner, Object instance, String name) throws Exception {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(instance);
  }
}
