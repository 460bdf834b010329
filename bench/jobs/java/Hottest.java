import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalTime;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;

/** Each month's two hottest days, with raw comparators and a combiner that groups by month. */
public class Hottest extends Configured implements Tool {
  /** The year, month, inverted temperature and day in 16 bits each, so that keys sort as longs. */
  public static class Day extends LongWritable {
    static {
      WritableComparator.define(Day.class, new LongWritable.Comparator());
    }

    @Override
    public String toString() {
      long bits = get();
      LocalDate date = LocalDate.of((int) (bits >> 48), (char) (bits >> 32), (char) bits);
      return date + "\t" + (Short.MAX_VALUE - (char) (bits >> 16));
    }
  }

  public static class SameMonth extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Integer.compare(readInt(a, aStart), readInt(b, bStart));
    }
  }

  public static class ByYear extends Partitioner<Day, NullWritable> {
    @Override
    public int getPartition(Day day, NullWritable none, int reducers) {
      return (int) (day.get() >> 48) % reducers;
    }
  }

  public static class Readings extends Mapper<LongWritable, Text, Day, NullWritable> {
    private final Fields fields = new Fields();
    private final Day key = new Day();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      fields.reset(line);
      fields.next();
      LocalDate date = LocalDate.of(part(0, 4), part(5, 7), part(8, 10));
      fields.next();
      LocalTime.of(part(0, 2), part(3, 5), part(6, 8)); // only to check it
      fields.next();
      long coolness = Short.MAX_VALUE - fields.number(fields.start, fields.end - 1);
      key.set((long) date.getYear() << 48 | (long) date.getMonthValue() << 32 | coolness << 16 | date.getDayOfMonth());
      context.write(key, NullWritable.get());
    }

    private int part(int from, int to) throws IOException {
      return (int) fields.number(fields.start + from, fields.start + to);
    }
  }

  public static class FirstTwoDays extends Reducer<Day, NullWritable, Day, NullWritable> {
    @Override
    protected void reduce(Day day, Iterable<NullWritable> readings, Context context)
        throws IOException, InterruptedException {
      char first = (char) day.get();
      context.write(day, NullWritable.get());
      for (NullWritable none : readings) {
        if ((char) day.get() != first) {
          context.write(day, none);
          return;
        }
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setMapperClass(Readings.class);
    job.setPartitionerClass(ByYear.class);
    job.setCombinerClass(FirstTwoDays.class);
    job.setCombinerKeyGroupingComparatorClass(SameMonth.class);
    job.setGroupingComparatorClass(SameMonth.class);
    job.setReducerClass(FirstTwoDays.class);
    job.setOutputKeyClass(Day.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
