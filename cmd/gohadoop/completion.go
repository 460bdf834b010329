package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/gohadoop/gohadoop/internal/shell"
)

// Each script has the shell run "gohadoop complete" for the words so far.
var completionScripts = map[string]string{
	"bash": "complete -o nospace -o default -C 'gohadoop complete bash' gohadoop\n",
	"zsh": `#compdef gohadoop
_gohadoop() {
	local -a found=(${(f)"$(gohadoop complete words "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
	(( $#found )) || { _files; return }
	compadd -- ${found:#*/}
	compadd -S '' -- ${(M)found:#*/}
}
compdef _gohadoop gohadoop
`,
	"fish": `function __gohadoop_complete
	set -l words (commandline -opc)
	set -l word (commandline -ct | string unescape)
	gohadoop complete words $words[2..] "$word" 2>/dev/null
end
complete -c gohadoop -f -a '(__gohadoop_complete)'
`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run() error {
	_, err := fmt.Print(completionScripts[c.Shell])
	return err
}

// completeCommand prints a candidate a line. Its arguments are "words" and the command's own, the
// last one unfinished; or "bash" and what bash's complete -C adds.
type completeCommand struct {
	Args []string `arg:""`
}

func (c *completeCommand) Run(ctx context.Context, command *kong.Context) error {
	env, err := shellEnv()
	switch {
	case err != nil || len(c.Args) < 2:
		return err
	case c.Args[0] == "words":
		for _, word := range candidates(ctx, env, command.Model.Node, c.Args[1:]) {
			fmt.Println(word)
		}
	case len(c.Args) > 2:
		line := []rune(os.Getenv("COMP_LINE"))
		point, _ := strconv.Atoi(os.Getenv("COMP_POINT"))
		words, quote := splitWords(string(line[:min(max(point, 0), len(line))]))
		// Bash replaces only what follows the last colon or opening quote.
		replaced := c.Args[2]
		if tail, _ := splitWords(replaced); quote == 0 {
			replaced = tail[0]
		}
		kept := strings.TrimSuffix(words[len(words)-1], replaced)
		for _, word := range candidates(ctx, env, command.Model.Node, words[1:]) {
			fmt.Println(quoteForBash(strings.TrimPrefix(word, kept), quote))
		}
	}
	return nil
}

func candidates(ctx context.Context, env shell.Env, node *kong.Node, words []string) (found []string) {
	if len(words) == 0 {
		return nil
	}
	if tool := shellTools[words[0]]; tool != nil && len(words) > 1 {
		return tool().Complete(ctx, env, words[1:])
	}
	word := words[len(words)-1]
	for _, typed := range words[:len(words)-1] {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == typed }); i >= 0 {
			node = node.Children[i]
		}
	}
	switch {
	case strings.HasPrefix(word, "-"):
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			found = append(found, "--"+flag.Name)
		}
	case len(node.Children) > 0:
		for _, child := range node.Children {
			if !child.Hidden {
				found = append(append(found, child.Name), child.Aliases...)
			}
		}
	case len(node.Positional) > 0 && node.Positional[0].Enum != "":
		found = node.Positional[0].EnumSlice()
	default:
		return shell.CompleteLocal(ctx, env, word)
	}
	return slices.DeleteFunc(found, func(name string) bool { return !strings.HasPrefix(name, word) })
}

// splitWords reads an unfinished line of bash, and returns the quote that is still open, if any.
func splitWords(line string) (words []string, quote rune) {
	words = []string{""}
	var escaped bool
	for _, c := range line {
		switch last := &words[len(words)-1]; {
		case escaped:
			*last, escaped = *last+string(c), false
		case c == '\\' && quote != '\'':
			escaped = true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote != 0 || c != ' ':
			*last += string(c)
		case *last != "":
			words = append(words, "")
		}
	}
	return words, quote
}

// quoteForBash keeps a name from being taken for code, and ends the word unless it is a folder.
func quoteForBash(word string, quote rune) string {
	switch quote {
	case '\'':
		return strings.ReplaceAll(word, "'", `'\''`)
	case '"':
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`", "!", `"\!"`).Replace(word)
	}
	var quoted strings.Builder
	for _, c := range word {
		if c <= unicode.MaxASCII && !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_./:,+@%=", c) {
			quoted.WriteByte('\\')
		}
		quoted.WriteRune(c)
	}
	if !strings.HasSuffix(word, "/") {
		quoted.WriteByte(' ')
	}
	return quoted.String()
}
