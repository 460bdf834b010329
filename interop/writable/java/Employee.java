import java.io.*;
import org.apache.hadoop.io.*;

/** A key as Java programmers write one. The Go tests declare it as a plain struct. */
public class Employee implements WritableComparable<Employee> {
  final Text name = new Text();
  long salary;
  int id;

  @Override public void write(DataOutput out) throws IOException {
    name.write(out);
    out.writeLong(salary);
    WritableUtils.writeVInt(out, id);
  }

  @Override public void readFields(DataInput in) throws IOException {
    name.readFields(in);
    salary = in.readLong();
    id = WritableUtils.readVInt(in);
  }

  @Override public int compareTo(Employee o) {
    int order = name.compareTo(o.name);
    if (order == 0) order = Long.compare(o.salary, salary);
    return order != 0 ? order : Integer.compare(id, o.id);
  }

  @Override public int hashCode() { return 31 * (31 * name.hashCode() + (int) salary) + id; }

  @Override public String toString() { return name + "\t" + salary + "\t" + id; }
}
