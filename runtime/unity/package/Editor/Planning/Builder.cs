using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace ZMeta.Unity.Editor {

  /// <summary>Runs the zmeta program.</summary>
  sealed class Builder {
    static readonly bool IsWindows = Path.DirectorySeparatorChar == '\\';

    readonly string program;
    readonly Action<string> warn;

    public Builder(string program, Action<string> warn) {
      this.program = program;
      this.warn = warn;
    }

    /// <summary>Passes on its warnings, or throws its errors.</summary>
    public void Run(IEnumerable<string> arguments) {
      if (!File.Exists(program)) {
        throw new PlanningException(
            $"the builder {program} does not exist. Assemble the package with this platform, or " +
            "name a <Builder> in ProjectSettings/ZMeta.xml");
      }
      using (Process process = Start(arguments)) {
        var output = process.StandardOutput.ReadToEndAsync();  // Either pipe may fill first.
        string diagnostics = process.StandardError.ReadToEnd().TrimEnd();
        diagnostics = (diagnostics + "\n" + output.Result).Trim();
        process.WaitForExit();
        if (process.ExitCode != 0) {
          throw new PlanningException($"the builder ended with {process.ExitCode}:\n{diagnostics}");
        }
        // The rest is a summary, and what is left out of the class library, the same every time.
        foreach (string line in diagnostics.Split('\n')) {
          if (Regex.IsMatch(line, "^(zmeta|may lack AOT code): "))
            warn(line.TrimEnd());
        }
      }
    }

    Process Start(IEnumerable<string> arguments) {
      try {
        try {
          return Launch(program, arguments);
        } catch (Win32Exception) when (!IsWindows) {
          // A package that came through a zip file or a Windows checkout has lost its file modes.
          using (Process chmod = Launch("chmod", new[] { "u+x", program })) chmod.WaitForExit();
          return Launch(program, arguments);
        }
      } catch (Win32Exception error) {
        throw new PlanningException($"cannot run {program}: {error.Message}");
      }
    }

    static Process Launch(string file, IEnumerable<string> arguments) {
      var start = new ProcessStartInfo(file, string.Join(" ", arguments.Select(Quote)));
      start.UseShellExecute = false;
      start.CreateNoWindow = true;
      start.RedirectStandardOutput = true;
      start.RedirectStandardError = true;
      start.StandardOutputEncoding = start.StandardErrorEncoding = Encoding.UTF8;
      return Process.Start(start);
    }

    // Not ArgumentList, which quotes for Windows only: elsewhere Mono splits the line as a shell
    // does.
    static string Quote(string argument) {
      // On Windows a backslash is special only before a quote, the closing one included.
      string special = IsWindows ? @"""|\\(?=\\*(""|\z))" : @"[""\\$`]";
      return '"' + Regex.Replace(argument, special, @"\$0") + '"';
    }
  }

}
