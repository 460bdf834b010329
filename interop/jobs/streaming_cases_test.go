package jobs

import (
	"strings"

	"github.com/gohadoop/gohadoop/writable"
)

const (
	lib              = "org.apache.hadoop.mapred.lib."
	byFields         = "-D mapreduce.job.output.key.comparator.class=" + lib + "KeyFieldBasedComparator "
	partitionByField = " -partitioner " + lib + "KeyFieldBasedPartitioner"
	sortOptions      = "mapreduce.partition.keycomparator.options="
	sequenceOutput   = " -outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat"
)

const pythonMapper = `#!/usr/bin/env python3
import sys
for line in sys.stdin:
    for word in line.split():
        print(word, 1, sep="\t")
`

const pythonReducer = `#!/usr/bin/env python3
import itertools, sys
pairs = (line.rstrip("\n").split("\t") for line in sys.stdin)
for word, group in itertools.groupby(pairs, lambda pair: pair[0]):
    print(word, sum(int(count) for _, count in group), sep="\t")
`

const lookUp = `awk 'NR == FNR { name[$1] = $2; next } { print name[$1] "\t" $2 }' `

// The scripts are written without the right to execute them.
var sideFileCases = []jobCase{
	{
		name:  "streaming-python-file",
		args:  words("streaming -input @/in -mapper map.py -reducer reduce.py -file @/map.py @/reduce.py -numReduceTasks 2"),
		files: files{"in": prose(8, 100), "map.py": pythonMapper, "reduce.py": pythonReducer},
	},
	{
		name:  "streaming-python-files",
		args:  words("streaming -D mapreduce.job.maps=1 -files @/map.py#m,@/reduce.py -input @/in -mapper ./m", "-combiner", "python3 reduce.py", "-reducer", "python3 reduce.py"),
		files: files{"in": prose(9, 100), "map.py": pythonMapper, "reduce.py": pythonReducer},
	},
	{
		name:  "streaming-script-without-interpreter",
		args:  words("streaming -files @/upper -input @/in -mapper upper"),
		files: files{"in": "b\na\n", "upper": "tr a-z A-Z | sed 's/$/!/'\n"},
	},
	{
		name:  "streaming-files-folder",
		args:  words("streaming -files @/maps -input @/in", "-mapper", lookUp+"maps/names -"),
		files: files{"in": "1 x\n2 y\n", "maps/names": "1 one\n2 two\n"},
	},
	{
		name:  "streaming-archives",
		args:  words("streaming -archives @/a.zip,@/b.tar.gz#b,@/c.jar#c,@/d.tar -input @/in", "-mapper", "cat a.zip/x b/sub/y c/z d.tar/w -"),
		files: files{"in": "i", "a.zip": zipped("x", "zip\n"), "b.tar.gz": gzipped(tarred("sub/y", "tgz\n")), "c.jar": zipped("z", "jar\n"), "d.tar": tarred("w", "tar\n")},
	},
	{
		name:  "streaming-deprecated-flags",
		args:  words("streaming -input @/in -cacheFile @/names#n -cacheArchive @/a.zip#a -jobconf mapred.reduce.tasks=2 -dfs local -additionalconfspec @/more.xml -debug -mapdebug true", "-mapper", lookUp+"n a/x -"),
		files: files{"in": "1 x\n", "names": "1 one\n2 two\n", "a.zip": zipped("x", "2 y\n"), "more.xml": "<configuration><property><name>mapred.map.tasks</name><value>1</value></property></configuration>"},
	},
	{
		name:  "streaming-go-programs",
		args:  words("streaming -files %/wordpipe -input @/in -numReduceTasks 4", "-mapper", "wordpipe map", "-combiner", "wordpipe reduce", "-reducer", "./wordpipe reduce"),
		files: files{"in": prose(10, 300)},
	},
}

// sortedBy sorts lines whose fields are all part of the key.
func sortedBy(name, options, input string, further ...string) jobCase {
	args := words("streaming -D stream.num.map.output.key.fields=9 "+byFields, "-D", sortOptions+options)
	return jobCase{name: name, args: append(append(args, further...), words("-input @/in -mapper cat")...), files: files{"in": input}}
}

func lines(spaced string) string { return strings.ReplaceAll(spaced, " ", "\n") + "\n" }

var keyFieldCases = []jobCase{
	{
		name: "streaming-secondary-sort",
		args: append(words("streaming -D stream.num.map.output.key.fields=2 -D mapreduce.partition.keypartitioner.options=-k1,1 "+byFields, "-D", sortOptions+"-k1,1 -k2,2nr"),
			words("-input @/in -mapper cat -reducer cat -numReduceTasks 3"+partitionByField)...),
		files: files{"in": table(1, 150, "\t")},
	},
	{
		name: "streaming-key-fields-old-names",
		args: words("streaming -D stream.map.output.field.separator=, -D stream.num.map.output.key.fields=2 -D map.output.key.field.separator=, -D num.key.fields.for.partition=1" +
			" -D mapred.output.key.comparator.class=org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator -D mapred.text.key.comparator.options=-k2n" +
			" -input @/in -mapper cat -reducer " + lib + "IdentityReducer -numReduceTasks 4" + partitionByField),
		files: files{"in": table(2, 80, ",")},
	},
	{
		name:  "streaming-key-fields-combiner",
		args:  words("streaming -D "+sortOptions+"-nr "+byFields+"-input @/in -numReduceTasks 2", "-mapper", splitWords, "-combiner", sumCounts, "-reducer", sumCounts),
		files: files{"in": "10 9 100 9\n-3 10 2.5\n9 -3 77 1\n"},
	},
	sortedBy("streaming-sort-numeric", "-n", lines("10 -0.5 9 .75 -10 1e3 2 007 7 0 1.50 1.25 -9.99 +5 abc 99999999999999999999999 -100 3x")),
	sortedBy("streaming-sort-reverse", "-r", "a\nab\né\nB\na\x00\n\xff\n"),
	sortedBy("streaming-sort-characters", "-k 1.3,1.4r -k2.2n", "aa12\tx5\nbb12\ty-3\nzz11\tz40\nab2\tq1\ncc\tt7\n"),
	sortedBy("streaming-sort-global-flags", "-nr -k2,2 -k1,1r", table(3, 40, "\t")),
	sortedBy("streaming-sort-unknown-flag", "-rn", lines("10 9 100")),
	sortedBy("streaming-sort-missing-field", "-k2,2nr -k1,1", "a\t1\nalone\nb\t2\nc\t\tempty\nd\t-1\n"),
	sortedBy("streaming-sort-long-separator", "-k2,2 -k1,1", "b::x::1\na::y::2\nc::w::3\na::x::4\n", "-D", "mapreduce.map.output.key.field.separator=::"),
	{
		name:  "streaming-partition-whole-key",
		args:  words("streaming -input @/in -mapper cat -numReduceTasks 7" + partitionByField),
		files: files{"in": lines("a hello é 王五 🌧 \xff \xcd\xf5\xce\xe5 \xe4\xb8x \xed\xa0\x80 \xf0\x9f\x8cy \xe0\x80z \xc0\x80q ")},
	},
	{
		name: "streaming-partition-characters",
		args: append(words("streaming -D stream.num.map.output.key.fields=3", "-D", "mapreduce.partition.keypartitioner.options=-k2.2,2.3 -k1,1 -k5,5"),
			words("-input @/in -mapper cat -numReduceTasks 5"+partitionByField)...),
		files: files{"in": table(4, 60, "\t") + "\xcd\xf5\xce\xe5\t123\nshort\n\n"},
	},
}

var aggregateCases = []jobCase{
	{
		name:  "streaming-aggregate-words",
		args:  words("streaming -input @/in -reducer aggregate -numReduceTasks 3", "-mapper", `awk '{ for (i = 1; i <= NF; i++) print "LongValueSum:" $i "\t1" }'`),
		files: files{"in": prose(11, 300)},
	},
	{
		name: "streaming-aggregate-functions",
		args: words("streaming -input @/in -mapper cat -reducer aggregate"),
		files: files{"in": strings.ReplaceAll(lines("LongValueMax:m=-5 longvaluemin:m=+7 DoubleValueSum:d=0.25 DoubleValueSum:big=1e7 DoubleValueSum:zero=-0.0 StringValueMax:s=🌧 "+
			"StringValueMin:s=🌧 UniqValueCount:u=a ValueHistogram:h=x ValueHistogram:h=y=5 LongValueSum:a:b=9223372036854775807 LongValueSum:=1 "+
			"LongValueMax:m=-3 longvaluemin:m=8 DoubleValueSum:d=1.5f StringValueMax:s=\uff5e StringValueMin:s=\uff5e UniqValueCount:u=a UniqValueCount:u= "+
			"ValueHistogram:h=x ValueHistogram:h=z LongValueSum:a:b=1"), "=", "\t")},
	},
}

var (
	numbersAndNames = sequence([]int32{7, -1, 300, 0}, "seven", "minus one", "王", "")
	pages           = "<wiki>\n<page id=1>one</page> between <page>\ntwo\n</page>\n<other/><page>three</page><page>four</page>\n</wiki>\n"
)

var formatCases = []jobCase{
	{name: "streaming-no-mapper", args: words("streaming -input @/in -numReduceTasks 3"), files: files{"in": numbered(300)}},
	{name: "streaming-no-mapper-none", args: words("streaming -input @/in -reducer NONE -numReduceTasks 5"), files: files{"in": "b\na\tx\n"}},
	{
		name:  "streaming-identity-mapper",
		args:  words("streaming -input @/in -inputformat KeyValueTextInputFormat -mapper " + lib + "IdentityMapper -reducer cat -numReduceTasks 2"),
		files: files{"in": "c\t3\nb\na\t1\t2\n"},
	},
	{
		name:  "streaming-key-value-input",
		args:  words("streaming -D key.value.separator.in.input.line=, -D stream.map.input.field.separator=: -input @/in -inputformat org.apache.hadoop.mapred.KeyValueTextInputFormat -mapper cat"),
		files: files{"in": "b,2,3\na\n"},
	},
	{name: "streaming-offsets", args: words("streaming -D stream.map.input.ignoreKey=false -input @/in -mapper cat"), files: files{"in": "one\r\ntwo\nthree"}},
	{
		name:  "streaming-n-lines",
		args:  words("streaming -D mapreduce.input.lineinputformat.linespermap=2 -input @/in -inputformat "+lib+"NLineInputFormat -numReduceTasks 0", "-mapper", "cat -n"),
		files: files{"in": "a\nbbbb\ncccccc\ndddddddd\ne\n"},
	},
	{
		name:  "streaming-combined-input",
		args:  words("streaming -input @/in -inputformat "+lib+"CombineTextInputFormat -numReduceTasks 0", "-mapper", "sort"),
		files: files{"in/1": "a\nb\n", "in/2": "c\n", "in/3": "dd\ne\n"},
	},
	{
		name:  "streaming-xml-records",
		args:  words("streaming -D mapreduce.job.maps=4 -input @/in -inputreader StreamXmlRecordReader,begin=<page,end=</page> -mapper cat -numReduceTasks 0"),
		files: files{"in": pages},
	},
	{name: "streaming-sequence-input", args: words("streaming -input @/in -inputformat SequenceFileInputFormat -mapper cat"), files: files{"in": numbersAndNames}},
	{
		name:  "streaming-sequence-as-text",
		args:  words("streaming -input @/in -inputformat SequenceFileAsTextInputFormat -mapper cat"),
		files: files{"in": sequence([]float64{1e10, 0.5}, []byte("ab"), nil)},
	},
	{
		name:  "streaming-auto-input",
		args:  words("streaming -input @/in -inputformat AutoInputFormat -mapper cat"),
		files: files{"in/seq": sequence([]string{"k", "l"}, []byte("raw"), []byte("bytes")), "in/text": "one\ntwo\n"},
	},
	{
		name:  "streaming-sequence-identity",
		args:  words("streaming -D mapreduce.job.output.key.class=org.apache.hadoop.io.IntWritable -input @/in -inputformat SequenceFileInputFormat -numReduceTasks 2" + sequenceOutput),
		files: files{"in": numbersAndNames},
	},
	{
		name:  "streaming-null-keys",
		args:  words("streaming -D mapreduce.job.maps=1 -input @/in -inputformat SequenceFileInputFormat -numReduceTasks 0"),
		files: files{"in": sequence(make([]writable.Null, 2), 1.5, 1e-9)},
	},
	{
		name:  "streaming-sequence-output",
		args:  words("streaming -D mapred.output.compress=true -D mapred.output.compression.type=BLOCK -input @/in -mapper cat -reducer cat" + sequenceOutput),
		files: files{"in": "b\t2\na\n"},
	},
	{
		name:  "streaming-map-file-output",
		args:  words("streaming -input @/in -mapper cat -reducer cat -outputformat org.apache.hadoop.mapred.MapFileOutputFormat"),
		files: files{"in": "b\t2\na\t1\n"},
	},
	{name: "streaming-lazy-output", args: words("streaming -input @/in -mapper cat -reducer cat -numReduceTasks 5 -lazyOutput"), files: files{"in": "a\nb\n"}},
	{
		name: "streaming-gzip",
		args: words("streaming -D mapreduce.output.fileoutputformat.compress=true -D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec" +
			" -input @/in.gz -mapper cat -reducer uniq -numReduceTasks 2"),
		files: files{"in.gz": gzipped("b\na\nb\n")},
	},
}

const typedMapper = `import struct, sys
def text(s): return b"\7" + struct.pack(">i", len(s)) + s
def integer(n): return b"\3" + struct.pack(">i", n)
def counted(code, n, items): return bytes([code]) + struct.pack(">i", n) + b"".join(items)
sys.stdin.buffer.read()
sys.stdout.buffer.write(b"".join([
    text(b"bb"), b"\6" + struct.pack(">d", 1e21),
    text(b"c"), b"\5" + struct.pack(">f", 0.1),
    integer(-1), counted(8, 2, [b"\2\1", b"\1\xff"]),
    integer(2), b"\x09" + text(b"x") + b"\x09\xff" + b"\xff",
    b"\4" + struct.pack(">q", 1 << 40), counted(10, 3, [integer(10), text(b"ten"), integer(9), text(b"nine"), integer(-2), integer(0)]),
    counted(0, 2, [b"\n\xfe"]), counted(100, 1, [b"\t"]),
]))
`

const hexDump = "od -An -v -tx1"

var binaryCases = []jobCase{
	{name: "streaming-rawbytes", args: words("streaming -io rawbytes -input @/in -mapper cat -reducer cat -numReduceTasks 2"), files: files{"in": "one\ntwo\n\n"}},
	{
		name:  "streaming-rawbytes-sequence",
		args:  words("streaming -io RawBytes -input @/in -inputformat SequenceFileInputFormat -mapper cat -combiner cat -reducer cat" + sequenceOutput),
		files: files{"in": sequence([][]byte{[]byte("b"), []byte("aa"), {0x80}, {}}, []byte("\r\n"), nil, []byte{0}, []byte("x"))},
	},
	{
		name:  "streaming-sequence-as-binary",
		args:  words("streaming -D stream.map.input=rawbytes -D mapreduce.job.maps=1 -input @/in -inputformat org.apache.hadoop.mapred.SequenceFileAsBinaryInputFormat -reducer NONE", "-mapper", hexDump),
		files: files{"in": numbersAndNames},
	},
	{name: "streaming-typedbytes", args: words("streaming -io typedbytes -input @/in -mapper cat -reducer cat -numReduceTasks 2" + sequenceOutput), files: files{"in": "one\n王\n\n"}},
	{
		name:  "streaming-typedbytes-python",
		args:  words("streaming -D mapreduce.job.maps=1 -io typedbytes -input @/in -reducer cat -numReduceTasks 2", "-mapper", "python3 @/map.py"),
		files: files{"in": "x\n", "map.py": typedMapper},
	},
	{
		name:  "streaming-typedbytes-to-text",
		args:  words("streaming -D mapreduce.job.maps=1 -D stream.map.output=typedbytes -input @/in -reducer cat -numReduceTasks 3"+partitionByField, "-mapper", "python3 @/map.py"),
		files: files{"in": "x\n", "map.py": typedMapper},
	},
	{
		name: "streaming-typedbytes-of-writables",
		args: words("streaming -D stream.map.input=typedbytes -D mapreduce.job.maps=1 -input @/a,@/b,@/c -inputformat SequenceFileInputFormat -reducer NONE", "-mapper", hexDump),
		files: files{
			"a": sequence([]writable.VInt{300}, writable.VLong(-5)),
			"b": sequence([]writable.Null{{}}, writable.Map[string, int32]{"k": 1}),
			"c": sequence([]bool{true, false, true}, float32(1.5), 2, 3),
		},
	},
	{name: "streaming-key-only", args: words("streaming -D stream.reduce.output=keyonlytext -input @/in -mapper cat", "-reducer", "cut -f1"), files: files{"in": "b\t1\na\n"}},
	{name: "streaming-key-only-io", args: words("streaming -io keyonlytext -input @/in -inputformat KeyValueTextInputFormat -mapper cat -reducer cat"), files: files{"in": "b\t1\na\n"}},
}

var childCases = []jobCase{
	{
		name: "streaming-cmdenv",
		args: words("streaming -D mapreduce.job.maps=1 -D my-key=setting -D stream.jobconf.truncate.limit=-1 -input @/in -cmdenv my_key=wins -cmdenv EMPTY=", "-cmdenv", "A=1=2 B=3",
			"-mapper", `awk 'END { print ENVIRON["A"], ENVIRON["B"], "EMPTY" in ENVIRON, ENVIRON["my_key"], ENVIRON["map_input_file"] ~ /^file:.*in$/ }'`,
			"-reducer", `awk '{ print $0, ENVIRON["mapred_task_is_map"], ENVIRON["mapred_task_partition"], ENVIRON["mapreduce_task_id"] ~ /^task_.*_r_000000$/ }'`),
		files: files{"in": "x\n"},
	},
	{
		name:  "streaming-task-output-dir",
		args:  words("streaming -input @/in -mapper cat -numReduceTasks 2", "-reducer", `sh -c 'd=${mapreduce_task_output_dir#file:}; mkdir -p "$d"; tee "$d/copy-$mapreduce_task_partition"'`),
		files: files{"in": "a\nb\nc\n"},
	},
	{
		name: "streaming-counters",
		args: words("streaming -input @/in -numReduceTasks 4",
			"-mapper", `awk '{ print; print "reporter:counter:g,LINES,1\nreporter:status:busy\nreporter:counter:g,SUM," $1 "\nreporter:counter:g,BAD,x" > "/dev/stderr" }'`,
			"-reducer", "cat"),
		files: files{"in": "5\n-20\n+3\n"},
		own:   []string{"LINES", "SUM", "BAD"},
	},
	{
		name:  "streaming-reporter-prefix",
		args:  words("streaming -D stream.stderr.reporter.prefix=say: -input @/in", "-mapper", `awk '{ print "say:counter:g,NEW,2\nreporter:counter:g,OLD,1" > "/dev/stderr" }'`),
		files: files{"in": "a\nb\n"},
		own:   []string{"NEW", "OLD"},
	},
	{
		name:  "streaming-exit-status-ignored",
		args:  words("streaming -D stream.non.zero.exit.is.failure=false -input @/in", "-mapper", "grep found"),
		files: files{"in/1": "found\n", "in/2": "other\n"},
	},
	{
		name:  "streaming-reducer-separators",
		args:  words("streaming -D stream.reduce.input.field.separator=:: -D stream.reduce.output.field.separator=- -D stream.num.reduce.output.key.fields=2 -input @/in -mapper cat -reducer cat"),
		files: files{"in": "a-b\tc-d-e\nf\tg\n"},
	},
}
