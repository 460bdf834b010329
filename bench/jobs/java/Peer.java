import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Runs an example's Java twin, or "streaming", on Hadoop's local runner, set up for speed. */
public class Peer {
  public static void main(String[] args) throws Exception {
    Tool tool =
        switch (args[0]) {
          case "wordcount" -> new WordCount();
          case "sort" -> new Sort();
          case "hottest" -> new Hottest();
          case "flowsort", "flowregion" -> new FlowSort();
          case "join" -> new Join();
          case "streaming" -> new StreamJob();
          default -> throw new IllegalArgumentException("unknown job " + args[0]);
        };
    System.exit(ToolRunner.run(tuned(tool instanceof Sort), tool, Arrays.copyOfRange(args, 1, args.length)));
  }

  private static Configuration tuned(boolean largeRecords) {
    int cores = Runtime.getRuntime().availableProcessors();
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 10);
    conf.setClass("fs.file.impl", PlainFileSystem.class, FileSystem.class);
    conf.setInt("io.file.buffer.size", 128 << 10);

    // Each map spills once, and each reducer merges once, from memory. Small records sort
    // faster in small splits, which suit the processor's cache.
    conf.setLong("fs.local.block.size", largeRecords ? 64 << 20 : 8 << 20);
    conf.setInt("mapreduce.task.io.sort.mb", largeRecords ? 96 : 48);
    conf.setFloat("mapreduce.map.sort.spill.percent", 1);
    conf.setInt("mapreduce.task.io.sort.factor", 100);
    conf.setLong("mapreduce.reduce.memory.totalbytes", Runtime.getRuntime().maxMemory() / 2);
    conf.setFloat("mapreduce.reduce.shuffle.merge.percent", 1);
    conf.setFloat("mapreduce.reduce.input.buffer.percent", 1);
    return conf;
  }
}
