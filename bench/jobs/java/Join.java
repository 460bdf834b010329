import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;

/** A reduce-side join. Hadoop leaves the order of values to chance, so each has its line's offset. */
public class Join extends Configured implements Tool {
  public static class Fact implements Writable {
    static final long NAME = -1;
    long offset;
    final Text text = new Text();

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, offset);
      text.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      offset = WritableUtils.readVLong(in);
      text.readFields(in);
    }
  }

  public static class Facts extends Mapper<LongWritable, Text, Text, Fact> {
    private final Fields fields = new Fields();
    private final Text id = new Text();
    private final Fact fact = new Fact();
    private boolean students;

    @Override
    protected void setup(Context context) {
      students = ((FileSplit) context.getInputSplit()).getPath().getName().startsWith("students");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      fields.reset(line);
      fields.next().copyTo(students ? fact.text : id);
      fields.next().copyTo(students ? id : fact.text);
      fact.offset = students ? Fact.NAME : offset.get();
      context.write(id, fact);
    }
  }

  public static class Timetables extends Reducer<Text, Fact, Text, Text> {
    private static final byte[] TAB = {'\t'}, SPACE = {' '};
    private static final Comparator<Fact> BY_OFFSET = (a, b) -> Long.compare(a.offset, b.offset);
    private final List<Fact> reused = new ArrayList<>();
    private final Text line = new Text();

    @Override
    protected void reduce(Text id, Iterable<Fact> facts, Context context)
        throws IOException, InterruptedException {
      int count = 0, names = 0;
      for (Fact fact : facts) {
        if (count == reused.size()) reused.add(new Fact());
        Fact copy = reused.get(count++);
        copy.offset = fact.offset;
        copy.text.set(fact.text);
        if (fact.offset == Fact.NAME) names++;
      }
      reused.subList(0, count).sort(BY_OFFSET);
      for (int name = 0; name < names && names < count; name++) {
        line.set(reused.get(name).text);
        for (int i = names; i < count; i++) {
          Text course = reused.get(i).text;
          line.append(i == names ? TAB : SPACE, 0, 1);
          line.append(course.getBytes(), 0, course.getLength());
        }
        context.write(id, line);
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setMapperClass(Facts.class);
    job.setReducerClass(Timetables.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Fact.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
