import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.Tool;

/** Word count on bytes: unlike Hadoop's example, it decodes nothing and allocates nothing. */
public class WordCount extends Configured implements Tool {
  public static class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final Text word = new Text();
    private final IntWritable one = new IntWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      byte[] bytes = line.getBytes();
      int length = line.getLength();
      for (int start = 0, i = 0; i <= length; i++) {
        if (i == length || bytes[i] == ' ' || bytes[i] == '\t' || bytes[i] == '\f') {
          if (i > start) {
            word.set(bytes, start, i - start);
            context.write(word, one);
          }
          start = i + 1;
        }
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setMapperClass(Words.class);
    if (getConf().getBoolean("wordcount.combine", true)) {
      job.setCombinerClass(IntSumReducer.class);
    }
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    if (new File(args[0]).isDirectory()) {
      // A few tasks, and not one for each small file.
      job.setInputFormatClass(CombineTextInputFormat.class);
      FileInputFormat.setMaxInputSplitSize(job, 5 << 20);
    }
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
