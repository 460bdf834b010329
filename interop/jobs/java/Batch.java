import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs many jobs in one JVM. Each argument is a folder whose file "args" holds a job's name and
 * arguments, separated by NUL. A job that succeeds leaves NAME=value lines in the file "counters".
 */
public class Batch {
  private static final String TASK_COUNTERS = TaskCounter.class.getName();

  public static void main(String[] folders) throws Exception {
    List<String> failed = new ArrayList<>();
    for (String folder : folders) {
      byte[] line = Files.readAllBytes(new File(folder, "args").toPath());
      String[] words = new String(line, StandardCharsets.UTF_8).split("\0");
      Iterable<? extends Counter> counters;
      try {
        counters = run(words[0], Arrays.copyOfRange(words, 1, words.length));
      } catch (IOException e) {
        failed.add(folder + ": " + e.getMessage());
        continue;
      }
      try (PrintStream out = new PrintStream(new File(folder, "counters"))) {
        for (Counter counter : counters) {
          out.println(counter.getName() + "=" + counter.getValue());
        }
      }
      // A cached file system would keep this job's settings.
      FileSystem.closeAll();
    }
    if (!failed.isEmpty()) {
      throw new IOException(String.join("\n", failed));
    }
  }

  private static Iterable<? extends Counter> run(String name, String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.client.completion.pollinterval", 5);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 5);
    conf.setInt("mapreduce.task.io.sort.mb", 2);
    if (name.equals("streaming")) {
      return streaming(conf, args);
    }

    String[] paths = new GenericOptionsParser(conf, args).getRemainingArgs();
    Job job = name.equals("sort") ? sort(conf) : wordCount(conf);
    for (int i = 0; i < paths.length - 1; i++) {
      FileInputFormat.addInputPath(job, new Path(paths[i]));
    }
    FileOutputFormat.setOutputPath(job, new Path(paths[paths.length - 1]));
    if (!job.waitForCompletion(false)) {
      throw new IOException("the job failed");
    }
    return job.getCounters().getGroup(TASK_COUNTERS);
  }

  private static Iterable<? extends Counter> streaming(Configuration conf, String[] args)
      throws Exception {
    StreamJob job = new StreamJob();
    int status = ToolRunner.run(conf, job, args);
    if (status != 0) {
      throw new IOException("streaming ended with status " + status);
    }
    // A subclass could read this field, but StreamJob finds stock classes through its own package.
    Field running = StreamJob.class.getDeclaredField("running_");
    running.setAccessible(true);
    List<Counter> all = new ArrayList<>();
    for (Iterable<? extends Counter> group : ((RunningJob) running.get(job)).getCounters()) {
      group.forEach(all::add);
    }
    return all;
  }

  /** Hadoop's own example, whose main method would end the JVM. */
  private static Job wordCount(Configuration conf) throws IOException {
    Job job = Job.getInstance(conf);
    job.setMapperClass(WordCount.TokenizerMapper.class);
    if (conf.getBoolean("wordcount.combine", true)) {
      job.setCombinerClass(WordCount.IntSumReducer.class);
    }
    job.setReducerClass(WordCount.IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    return job;
  }

  /** One reducer gives what any total-order partitioner's parts give when joined. */
  private static Job sort(Configuration conf) throws IOException {
    Job job = Job.getInstance(conf);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setReducerClass(SortValues.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    return job;
  }

  /** Hadoop leaves the order of a key's values to chance, so this sorts them. */
  public static class SortValues extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      List<Text> sorted = new ArrayList<>();
      for (Text value : values) {
        sorted.add(new Text(value));
      }
      Collections.sort(sorted);
      for (Text value : sorted) {
        context.write(key, value);
      }
    }
  }
}
