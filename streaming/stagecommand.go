package streaming

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/secrets"
)

const stockJar = `"$HADOOP_HOME"/share/hadoop/tools/lib/hadoop-streaming-*.jar`

// streamingCommand returns the shell's command that runs this program's job under
// Hadoop Streaming. It has the settings that differ from those of the site.
func streamingCommand(job Job, site, settings *conf.Configuration, inputs []string, output string) (string, error) {
	_, shape, err := compileStages(job, settings)
	if err != nil {
		return "", err
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	// A task's name for the program must be one word.
	name := variableName(filepath.Base(program))
	shipped, err := options.FileURI(program + "#" + name)
	if err != nil {
		return "", err
	}
	if strings.HasSuffix(shipped, "/"+name+"#"+name) {
		shipped = strings.TrimSuffix(shipped, "#"+name)
	}

	command := []string{"hadoop jar " + stockJar}
	add := func(flag, value string) { command = append(command, flag+" "+shellQuote(value)) }
	command = append(command, givenSettings(site, settings)...)
	if !settings.Reader().Has("mapreduce.job.name") {
		add("-D", "mapreduce.job.name="+job.Name)
	}
	for _, needed := range shape.hostSettings() {
		add("-D", needed[0]+"="+needed[1])
	}
	add("-files", strings.Join(append([]string{shipped}, settings.Reader().Strings("tmpfiles")...), ","))
	if archives := settings.Reader().Strings("tmparchives"); len(archives) > 0 {
		add("-archives", strings.Join(archives, ","))
	}
	for _, input := range inputs {
		add("-input", input)
	}
	add("-output", output)
	add("-numReduceTasks", strconv.Itoa(shape.reducers))
	addStage := func(flag string, s stage) { add(flag, fmt.Sprintf("./%s -stage %s", name, s)) }
	addStage("-mapper", mapStage)
	if shape.combines {
		addStage("-combiner", combineStage)
	}
	if shape.reducers > 0 {
		addStage("-reducer", reduceStage)
	}
	return strings.Join(command, " \\\n  "), nil
}

// givenSettings returns -D options. A password is left to a variable of the shell.
func givenSettings(site, settings *conf.Configuration) (flags []string) {
	usual, masker := maps.Collect(site.All()), secrets.NewMasker(settings)
	var awkward []string
	for key, value := range settings.All() {
		if old, ok := usual[key]; ok && old == value || key == "tmpfiles" || key == "tmparchives" || key == reducersSetting {
			continue
		}
		if masker.Replace(secrets.Hide(key, value)) != value {
			flags = append(flags, fmt.Sprintf(`-D %s"${%s:?}"`, shellQuote(key+"="), strings.ToUpper(variableName(key))))
		} else {
			flags = append(flags, "-D "+shellQuote(key+"="+value))
		}
		if strings.ReplaceAll(variableName(key), "_", ".") != key || key == strings.ToUpper(key) {
			awkward = append(awkward, key)
		}
	}
	if len(awkward) > 0 {
		flags = append(flags, "-D "+shellQuote(stageKeysSetting+"="+strings.Join(awkward, ",")))
	}
	return flags
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@%-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
