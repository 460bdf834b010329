import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.tools.DFSAdmin;
import org.apache.hadoop.hdfs.tools.DFSck;
import org.apache.hadoop.hdfs.tools.GetConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs one command for each line of input: tool, user, stdin and arguments, in base64 with commas
 * between. It answers with a line of exit status, stdout and stderr, the last two in base64.
 */
public class Batch {
  public static void main(String[] unused) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream answers = System.out;
    Configuration site = new HdfsConfiguration();
    site.size(); // Parse the XML once, not in each copy.
    Map<String, UserGroupInformation> users = new HashMap<>();
    for (String line; (line = requests.readLine()) != null; ) {
      String[] fields = Arrays.stream(line.split(",", -1))
          .map(field -> new String(Base64.getDecoder().decode(field), UTF_8)).toArray(String[]::new);
      ByteArrayOutputStream out = new ByteArrayOutputStream(), err = new ByteArrayOutputStream();
      System.setIn(new ByteArrayInputStream(fields[2].getBytes(UTF_8)));
      System.setOut(new PrintStream(out, true, "UTF-8"));
      System.setErr(new PrintStream(err, true, "UTF-8"));
      UserGroupInformation user = users.computeIfAbsent(fields[1], UserGroupInformation::createRemoteUser);
      int status = user.doAs((PrivilegedExceptionAction<Integer>) () -> {
        Configuration settings = new Configuration(site);
        try {
          return ToolRunner.run(settings, tool(fields[0], settings), Arrays.copyOfRange(fields, 3, fields.length));
        } catch (Exception e) {
          e.printStackTrace();
          return 1;
        } finally {
          FileSystem.closeAllForUGI(user); // A cached one would keep this command's settings.
        }
      });
      Base64.Encoder encoder = Base64.getEncoder();
      answers.println((status & 255) + "," + encoder.encodeToString(out.toByteArray()) + "," + encoder.encodeToString(err.toByteArray()));
    }
  }

  static Tool tool(String name, Configuration settings) throws Exception {
    switch (name) {
      case "dfsadmin":
        return new DFSAdmin(settings);
      case "fsck":
        return new DFSck(settings);
      case "getconf":
        java.lang.reflect.Constructor<GetConf> hidden = GetConf.class.getDeclaredConstructor(Configuration.class);
        hidden.setAccessible(true);
        return hidden.newInstance(settings);
      default:
        return new FsShell(settings);
    }
  }
}
