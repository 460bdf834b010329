package jobs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A jobCase is one command line, which Hadoop and gohadoop both run.
type jobCase struct {
	name string
	// args starts with wordcount, sort or streaming. In it, "@/" stands for the folder of the
	// files, and "%/" for that of our programs. The output folder is added at the end.
	args  []string
	files files
	// own names the job's own counters.
	own []string
}

// files maps slash-separated names to contents.
type files map[string]string

const bom = "\xef\xbb\xbf"

var cases = slices.Concat(wordCountCases, sortCases, lineCases, streamingCases,
	sideFileCases, keyFieldCases, aggregateCases, formatCases, binaryCases, childCases)

var wordCountCases = []jobCase{
	{name: "wordcount", args: words("wordcount @/in"), files: files{"in": prose(1, 2000)}},
	{name: "wordcount-3-reducers", args: words("wordcount -D mapreduce.job.reduces=3 @/in"), files: files{"in": prose(2, 2000)}},
	{
		name:  "wordcount-no-combiner",
		args:  words("wordcount -Dmapred.reduce.tasks=7 -D wordcount.combine=false @/a @/b"),
		files: files{"a": prose(3, 500), "b": prose(4, 500)},
	},
	{name: "wordcount-empty-parts", args: words("wordcount -D mapreduce.job.reduces=4 @/in"), files: files{"in": "only only\n"}},
	{name: "wordcount-map-only", args: words("wordcount -D mapreduce.job.reduces=0 @/in"), files: files{"in": "b a\nb\n"}},
	{
		name:  "wordcount-separators",
		args:  words("wordcount @/in"),
		files: files{"in": "  a\tb\fc  \n\n \t\nvertical\vtab no\u00a0break wide\u3000space next\u0085line nul\x00\n"},
	},
}

// Values with equal keys rise in input order, which is then the order of the Java job too.
var sortCases = []jobCase{
	{name: "sort", args: words("sort @/in"), files: files{"in": pairs(1, 200)}},
	{name: "sort-4-reducers", args: words("sort -D mapreduce.job.reduces=4 @/in"), files: files{"in": pairs(2, 200)}},
	{
		name:  "sort-equal-keys",
		args:  words("sort -D mapreduce.job.reduces=3 -D mapreduce.input.fileinputformat.split.maxsize=12 @/in"),
		files: files{"in/1": "k\t1\nj\t1\nk\t2\nk\t3\nk\t4\n", "in/2": "k\t5\nj\t2\nk\t6\n"},
	},
	{
		name: "sort-bytes",
		args: words("sort @/in"),
		files: files{"in": "\xff\tinvalid\n\xc3\tcut \xe4\xb8\n\U0001F327\tabove U+FFFF\n\uff5e\tbelow\n\tempty key\n" +
			"a\x00\tnul\na\ttwo\ttabs \na\x00\x00\ttwo nuls\n12345678\t8\n123456789\t9\n12345678\x00\t8 and nul\n a\tspace\n"},
	},
	{name: "sort-saved-on-windows", args: words("sort @/in"), files: files{"in": bom + "c\t3\r\na\t1\r\nb\t2"}},
}

var lineCases = []jobCase{
	{name: "lines-endings", args: words("wordcount @/in"), files: files{"in": "lf\ncrlf\r\ncr\rtwo\r\rlfcr\n\r\n\nunended"}},
	{name: "lines-last-is-cr", args: words("wordcount @/in"), files: files{"in/cr": "a\r", "in/crlf": "b\r\n", "in/blank": "\n"}},
	{
		name:  "lines-bom",
		args:  words("wordcount @/in"),
		files: files{"in/first": bom + "a\n" + bom + "later\n", "in/twice": bom + bom + "b\n", "in/own-line": bom + "\nc\n"},
	},
	{name: "lines-bom-only", args: words("wordcount @/in"), files: files{"in": bom}},
	{
		name:  "lines-3-byte-splits",
		args:  words("wordcount -D mapreduce.input.fileinputformat.split.maxsize=3 @/in"),
		files: files{"in": bom + "ab\r\nc\r\n\r\nd\re\n\nlonger-line\r\rf"},
	},
	{
		name:  "lines-long",
		args:  words("wordcount -D mapreduce.input.fileinputformat.split.maxsize=300000 @/in"),
		files: files{"in": "first\n" + strings.Repeat("very long ", 120_000) + "\nlast\n"},
	},
	{
		name:  "lines-delimiter",
		args:  words("wordcount -D textinputformat.record.delimiter=; @/in"),
		files: files{"in": bom + "a b;c\nd;;e\r\n;f;"},
	},
	{
		name:  "lines-long-delimiter",
		args:  words("wordcount -D textinputformat.record.delimiter=<=> @/in"),
		files: files{"in": "a<=>b<<=>c<=<=>d=><=><=>e<="},
	},
	{
		name:  "lines-delimiter-across-splits",
		args:  words("wordcount -D textinputformat.record.delimiter=<=> -D mapreduce.input.fileinputformat.split.maxsize=4 @/in"),
		files: files{"in": "a<=>bb<=>ccc<=>dddd<=><=>eeeee<=>f"},
	},
	{
		name:  "input-hidden-files",
		args:  words("wordcount @/in"),
		files: files{"in/seen": "seen\n", "in/also_seen.": "also\n", "in/_SUCCESS": "no\n", "in/.dot": "no\n", "in/_logs/x": "no\n"},
	},
	{
		name: "input-globs",
		args: words("wordcount @/{jan,feb}/0[1-2].t?t @/ma* @/apr/[^a]*"),
		files: files{
			"jan/01.txt": "jan1\n", "jan/03.txt": "no\n", "feb/02.txt": "feb2\n", "mar/x": "mar\n", "may": "may\n",
			"apr/a": "no\n", "apr/b": "apr\n", "apr/_c": "no\n",
		},
	},
	{
		name:  "input-recursive",
		args:  words("wordcount -D mapreduce.input.fileinputformat.input.dir.recursive=true @/in"),
		files: files{"in/a": "top\n", "in/sub/deep/b": "deep\n", "in/sub/_tmp/c": "no\n"},
	},
	{name: "input-twice", args: words("wordcount @/in @/in"), files: files{"in": "a b\n"}},
	{name: "input-empty-file", args: words("wordcount -D mapreduce.job.reduces=2 @/in"), files: files{"in": ""}},
	{name: "input-no-files", args: words("wordcount @/in"), files: files{"in/_SUCCESS": ""}},
}

const (
	splitWords = `awk '{ for (i = 1; i <= NF; i++) print $i "\t1" }'`
	sumCounts  = `awk '{ k = $1 "" } NR > 1 && k != key { print key "\t" n; n = 0 } { key = k; n += $2 } END { if (NR) print key "\t" n }'`
)

// No case has a key with two different values in one reducer: Hadoop leaves their order to chance.
var streamingCases = []jobCase{
	{
		name:  "streaming-word-count",
		args:  words("streaming -input @/in -numReduceTasks 3", "-mapper", splitWords, "-reducer", sumCounts),
		files: files{"in": prose(5, 300)},
	},
	{
		name:  "streaming-combiner",
		args:  words("streaming -D mapreduce.job.reduces=2 -input @/a -input @/b", "-mapper", splitWords, "-combiner", sumCounts, "-reducer", sumCounts),
		files: files{"a": prose(6, 200), "b": prose(7, 200)},
	},
	{
		name:  "streaming-cat",
		args:  words("streaming -input @/in -mapper cat -reducer cat"),
		files: files{"in": "no tab\nb\tone\ttwo\n\nempty value\t\n a \t b \n"},
	},
	{name: "streaming-no-reducer", args: words("streaming -input @/in -mapper cat -numReduceTasks 2"), files: files{"in": "c\t3\nb\na\t1\nb\n"}},
	{
		name:  "streaming-invalid-utf8",
		args:  words("streaming -input @/in -mapper cat -reducer cat -numReduceTasks 3"),
		files: files{"in": "\xff\t\xfe\n\xcd\xf5\xce\xe5\tGBK\n\xe4\xb8\n\xc0\x80\tx\né\t\x00\n"},
	},
	{
		name:  "streaming-saved-on-windows",
		args:  words("streaming -input @/in -mapper cat -reducer uniq"),
		files: files{"in": bom + "b\r\na\r\nb\r\na"},
	},
	{
		name:  "streaming-child-line-endings",
		args:  words("streaming -input @/in -numReduceTasks 0", "-mapper", `tr RN '\r\n'`),
		files: files{"in": "aRbRNcNNdR\ne\n"},
	},
	{
		name:  "streaming-child-unended-line",
		args:  words("streaming -input @/in", "-mapper", "cat", "-reducer", `tr -d '\t\n'`),
		files: files{"in": "b\na\n"},
	},
	{
		name: "streaming-no-shell",
		args: words("streaming -D mapreduce.job.maps=1 -input @/in -numReduceTasks 0", "-mapper",
			`awk 'BEGIN { while (getline < "/dev/stdin") ; for (i = 1; i < ARGC; i++) print ARGV[i] }' $HOME | > * a"b c"d 'e  "f'`),
		files: files{"in": "x\n"},
	},
	{
		name:  "streaming-empty-reducer",
		args:  words("streaming -input @/in -mapper cat -numReduceTasks 3", "-reducer", "awk 'END { print NR }'"),
		files: files{"in": "a\na\n"},
	},
	{
		name:  "streaming-separators",
		args:  words("streaming -D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=2 -D mapreduce.output.textoutputformat.separator=, -input @/in -mapper cat -reducer cat -numReduceTasks 2"),
		files: files{"in": "10.2.3.4\n10.1.9\n9.9\nshort\n"},
	},
	{
		name:  "streaming-delimiter",
		args:  words("streaming -D textinputformat.record.delimiter=; -input @/in -mapper cat -numReduceTasks 0"),
		files: files{"in": "a;b\nc;;d"},
	},
	{
		name:  "streaming-map-only-numbering",
		args:  words("streaming -input @/a,@/b -input @/c* -numReduceTasks 0", "-mapper", "awk '{ print } END { print NR }'"),
		files: files{"a": "mid\ndle\n", "b": "", "c1": "x\n", "c2": "the\nlargest\nfile\n"},
	},
	{
		name:  "streaming-map-only-splits",
		args:  words("streaming -D fs.local.block.size=100 -input @/stretched -input @/cut -mapper cat -numReduceTasks 0"),
		files: files{"stretched": numbered(305), "cut": numbered(240)},
	},
	{
		name:  "streaming-map-only-5-maps",
		args:  words("streaming -D mapred.map.tasks=5 -input @/a -input @/b -mapper cat -numReduceTasks 0"),
		files: files{"a": numbered(35), "b": numbered(90)},
	},
	{
		name:  "streaming-map-only-min-split",
		args:  words("streaming -D fs.local.block.size=10 -D mapreduce.input.fileinputformat.split.minsize=60 -input @/in -mapper cat -numReduceTasks 0"),
		files: files{"in": numbered(150)},
	},
	{
		name: "streaming-task-environment",
		args: words("streaming -D my.setting=${my.other}! -D my.other=set -input @/in -numReduceTasks 0", "-mapper",
			`awk 'END { print ENVIRON["my_setting"], ENVIRON["mapreduce_task_partition"], ENVIRON["mapreduce_task_ismap"], ENVIRON["mapreduce_map_input_start"], ENVIRON["map_input_length"] }'`),
		files: files{"in": "one line\n"},
	},
}

// words splits line at spaces, and adds the further arguments as they are.
func words(line string, further ...string) []string {
	return append(strings.Fields(line), further...)
}

// prose returns lines of words in several scripts, some of them far more common than others.
func prose(seed uint64, lines int) string {
	syllables := []string{"a", "B", "do", "é", "王", "🌧", "7", "antidisestablish"}
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range lines {
		for range random.IntN(12) {
			for range 1 + random.IntN(2) {
				text.WriteString(syllables[random.IntN(1+random.IntN(len(syllables)))])
			}
			text.WriteByte(' ')
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// pairs returns key-tab-value lines whose values rise.
func pairs(seed uint64, lines int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%x\t%03d\n", random.Uint64()>>random.IntN(64), i)
	}
	return text.String()
}

// numbered returns size bytes of five-byte lines, each of which holds its offset.
func numbered(size int) string {
	var text strings.Builder
	for text.Len() < size {
		fmt.Fprintf(&text, "%04d\n", text.Len())
	}
	return text.String()
}
