import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Takes a step from each line of stdin, with tabs between its words:
 *
 * <pre>STEP FORMAT FROM TO KEY=VALUE...</pre>
 *
 * "write" runs a job that sorts text into the format. "read" prints a job's output to a file, split
 * by split, through the format's InputFormat. "get" looks up the setting "keys" in MapFiles.
 */
public class Formats {
  public static void main(String[] args) throws Exception {
    Configuration defaults = new Configuration();
    defaults.setInt("mapreduce.client.completion.pollinterval", 5);
    defaults.setInt("mapreduce.client.progressmonitor.pollinterval", 5);
    defaults.setInt("mapreduce.task.io.sort.mb", 2);
    BufferedReader steps = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String step; (step = steps.readLine()) != null; ) {
      String[] words = step.split("\t");
      Job job = Job.getInstance(new Configuration(defaults));
      for (int i = 4; i < words.length; i++) {
        String[] setting = words[i].split("=", 2);
        job.getConfiguration().set(setting[0], setting[1]);
      }
      FileInputFormat.addInputPath(job, new Path(words[2]));
      try {
        if (words[0].equals("write")) {
          write(job, words[1], words[3]);
          continue;
        }
        try (Writer out = Files.newBufferedWriter(Paths.get(words[3]))) {
          if (words[0].equals("get")) {
            get(job.getConfiguration(), new Path(words[2]), out);
          } else {
            read(job, words[1].equals("text") ? new KeyValueTextInputFormat() : new SequenceFileInputFormat<>(), out);
          }
        }
      } catch (IOException | RuntimeException e) {
        throw new IOException(step, e);
      }
    }
  }

  private static void write(Job job, String format, String to) throws Exception {
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setOutputFormatClass(
        format.equals("text")
            ? TextOutputFormat.class
            : format.equals("map") ? MapFileOutputFormat.class : SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(to));
    if (!job.waitForCompletion(false)) {
      throw new IOException("the job failed");
    }
  }

  private static void read(Job job, InputFormat<?, ?> format, Writer out) throws Exception {
    TaskAttemptContext task = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    List<InputSplit> splits = new ArrayList<>(format.getSplits(job));
    splits.sort(Comparator.comparing(split -> ((FileSplit) split).getPath().toString()));
    for (InputSplit split : splits) {
      try (RecordReader<?, ?> records = format.createRecordReader(split, task)) {
        records.initialize(split, task);
        while (records.nextKeyValue()) {
          out.write(records.getCurrentKey() + "\t" + records.getCurrentValue() + "\n");
        }
      }
    }
  }

  /** Finds each key's part by its hash, as MapFileOutputFormat.getEntry does for its users. */
  private static void get(Configuration conf, Path folder, Writer out) throws IOException {
    MapFile.Reader[] parts = new MapFile.Reader[conf.getInt("mapreduce.job.reduces", 1)];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new MapFile.Reader(new Path(folder, String.format("part-r-%05d", i)), conf);
    }
    for (String key : conf.getStrings("keys")) {
      Object value = MapFileOutputFormat.getEntry(parts, new HashPartitioner<Text, Text>(), new Text(key), new Text());
      out.write(key + "\t" + value + "\n");
    }
    for (MapFile.Reader part : parts) {
      part.close();
    }
  }
}
