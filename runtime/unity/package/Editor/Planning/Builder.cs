using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace ZMeta.Unity.Editor {

  /// <summary>Runs the zmeta program.</summary>
  sealed class Builder {
    const string Title = "the builder";

    readonly string program;
    readonly string folderForCopy;
    readonly Action<string> warn;

    public Builder(string program, string folderForCopy, Action<string> warn) {
      this.program = program;
      this.folderForCopy = folderForCopy;
      this.warn = warn;
    }

    /// <summary>Passes on its warnings, or throws its errors.</summary>
    public void Run(IEnumerable<string> arguments) {
      if (!File.Exists(program)) {
        throw new PlanningException(
            $"the builder {program} does not exist. Install the package again, or correct " +
            "<Builder> in ProjectSettings/ZMeta.xml");
      }
      // The rest is a summary, and what is left out of the class library, the same every time.
      foreach (string line in OutputOf(arguments.ToArray()).Split('\n')) {
        if (Regex.IsMatch(line, "^(zmeta|may lack AOT code): "))
          warn(line.TrimEnd());
      }
    }

    string OutputOf(string[] arguments) {
      try {
        return new Command(program).With(arguments).Run(Title);
      } catch (PlanningException error)
          when (error.InnerException is Win32Exception && !Command.IsWindows) {
        return new Command(ExecutableCopy()).With(arguments).Run(Title);
      }
    }

    // A package that came through a zip file or a Windows checkout has lost its file modes. It may
    // also be read-only or under version control, so it is left as it is.
    string ExecutableCopy() {
      string copy = Path.Combine(folderForCopy, Path.GetFileName(program));
      Directory.CreateDirectory(folderForCopy);
      File.Delete(copy);
      File.Copy(program, copy);
      new Command("chmod").With("u+wx", copy).Run("chmod");
      return copy;
    }
  }

}
