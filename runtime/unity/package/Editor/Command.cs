using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace ZMeta.Unity.Editor {

  /// <summary>A program and its arguments. No shell reads them.</summary>
  sealed class Command {
    public static readonly bool IsWindows = Path.DirectorySeparatorChar == '\\';

    readonly string[] arguments;
    readonly IReadOnlyDictionary<string, string> variables;

    /// <param name="variables">What to add to the Editor's environment.</param>
    public Command(string program, IReadOnlyDictionary<string, string> variables = null)
        : this(program, variables ?? new Dictionary<string, string>(), new string[0]) {}

    Command(string program, IReadOnlyDictionary<string, string> variables, string[] arguments) {
      Program = program;
      this.variables = variables;
      this.arguments = arguments;
    }

    public string Program { get; }

    public Command With(params string[] more) => new Command(Program, variables,
                                                             arguments.Concat(more).ToArray());

    public override string ToString() => $"{Quote(Program)} {QuotedArguments}";

    /// <summary>Waits for the program to end.</summary>
    /// <returns>All that it wrote. If it failed, that is thrown instead.</returns>
    public string Run(string title) {
      using (Running running = Start(title)) return running.Finish();
    }

    /// <param name="title">What a failure calls the program, such as "the builder".</param>
    /// <param name="folder">Where it runs. The default is the project's root.</param>
    public Running Start(string title, string folder = "") {
      var start = new ProcessStartInfo(Program, QuotedArguments);
      start.WorkingDirectory = folder;
      start.UseShellExecute = false;
      start.CreateNoWindow = true;
      // On Windows, Python can hang on an input that it shares with the Editor.
      start.RedirectStandardInput = true;
      start.RedirectStandardOutput = true;
      start.RedirectStandardError = true;
      start.StandardOutputEncoding = start.StandardErrorEncoding = Encoding.UTF8;
      foreach (var variable in variables) start.EnvironmentVariables[variable.Key] = variable.Value;
      try {
        return new Running(Process.Start(start), title);
      } catch (Win32Exception error) {
        throw new PlanningException($"cannot run {Program}: {error.Message}", error);
      }
    }

    // Not ArgumentList, which quotes for Windows only: elsewhere Mono splits the line as a shell
    // does.
    string QuotedArguments => string.Join(" ", arguments.Select(Quote));

    static string Quote(string argument) {
      // On Windows a backslash is special only before a quote, the closing one included.
      string special = IsWindows ? @"""|\\(?=\\*(""|\z))" : @"[""\\$`]";
      return '"' + Regex.Replace(argument, special, @"\$0") + '"';
    }

    /// <summary>A started program. Disposing of it ends the program.</summary>
    public sealed class Running : IDisposable {
      readonly Process process;
      readonly string title;
      readonly Task<string> errors, output;

      public Running(Process process, string title) {
        this.process = process;
        this.title = title;
        errors = Drain(process.StandardError);
        output = Drain(process.StandardOutput);
        process.StandardInput.Close();
      }

      // Either pipe may fill first, so each has a thread.
      static Task<string> Drain(StreamReader pipe) => Task.Factory.StartNew(
          pipe.ReadToEnd, default, TaskCreationOptions.LongRunning, TaskScheduler.Default);

      public bool HasEnded => process.HasExited;

      /// <summary>See Run.</summary>
      public string Finish() {
        string text = (errors.Result.TrimEnd() + "\n" + output.Result).Trim();
        process.WaitForExit();
        if (process.ExitCode != 0)
          throw new PlanningException($"{title} ended with {process.ExitCode}:\n{text}");
        return text;
      }

      public void Dispose() {
        try {
          if (!HasEnded)
            process.Kill();
        } catch (Exception error)
            when (error is InvalidOperationException || error is Win32Exception) {
          // It has ended by itself meanwhile.
        }
        process.Dispose();
      }
    }
  }

}
