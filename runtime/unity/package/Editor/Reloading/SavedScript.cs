using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Editor {

  /// <summary>A script as it was just saved. It finds the modules that were loaded from it.
  /// </summary>
  sealed class SavedScript {
    // Only a game's loader knows which file a name leads to. So the file is taken for a module's if
    // its path ends in that name, and the loader gives the same code for the name. This returns
    // the level and the text of each message.
    const string Reloader =
        @"
      local stem, bytes, text = ...
      local function as_path(name) return '/' .. name:lower():gsub('[.\\]', '/') end
      local function compile(source)
        local chunk = load((source:gsub('^\239\187\191', ''):gsub('^#', '--')))
        return chunk and string.dump(chunk, true)
      end
      local function ask_loader(name)
        for _, search in ipairs(package.searchers) do
          local chunk = search(name)
          if type(chunk) == 'function' then
            return select(2, pcall(string.dump, chunk, true))
          end
        end
      end

      local path, names = as_path(stem), {}
      for name in next, package.loaded do
        local tail = type(name) == 'string' and as_path(name):gsub('/lua$', '')
        if tail and (path:sub(-#tail) == tail or path:sub(-#tail - 5) == tail .. '/init') then
          names[#names + 1] = name
        end
      end
      table.sort(names)

      -- Many games have a `utf8` of their own.
      bytes = bytes:gsub('\194(.)', '%1'):gsub('\195(.)', function(c) return ('%c'):format(c:byte() + 64) end)
      local AGAIN = 'Its top level ran again. Put what must run once in `if not select(3, ...)`, '
        .. 'or switch <ReloadOnSave> off.'
      local messages, other = {}, nil
      local function say(level, message)
        table.insert(messages, level)
        table.insert(messages, message)
      end
      for _, name in ipairs(names) do
        local succeeded, result, notes = pcall(ask_loader, name)
        if succeeded and result and (result == compile(bytes) or result == compile(text)) then
          succeeded, result, notes = pcall(require('zmeta').reload, name)
          if succeeded then
            say('log', table.concat({ ('reloaded as \'%s\''):format(name), AGAIN, table.unpack(notes) }, '\n  '))
          end
        elseif result then
          other = name
        end
        if not succeeded then say('error', 'not reloaded: ' .. tostring(result)) end
      end
      if other and #messages == 0 then
        say('warning', ('not reloaded, since the loader gives other code for \'%s\''):format(other))
      end
      return table.unpack(messages)";

    readonly string shownPath, stem, text;
    readonly string bytes;  // One character for each, since a loader may pass on any encoding.

    public SavedScript(string file, string shownPath) {
      this.shownPath = shownPath;
      stem = ScriptSearch.ScriptName.Replace(file, "");
      bytes = new string(File.ReadAllBytes(file).Select(each => (char)each).ToArray());
      text = File.ReadAllText(file);
    }

    public void ReloadIn(LuaState state) {
      if (state.IsSandbox)
        return;
      try {
        using (var reloader = state.GlobalsReference.Ask<object, object, object, LuaFunction>(
                   LuaVerb.Load, Encoding.UTF8.GetBytes(Reloader), "=reload on save", null)) {
          object[] messages = reloader.Call(stem, bytes, text) ?? new object[0];
          for (int i = 0; i < messages.Length; i += 2) Log(messages[i], messages[i + 1]);
        }
      } catch (System.Exception error) {
        Log("error", "not reloaded: " + error.Message);  // The other states still get their turn.
      }
    }

    void Log(object level, object outcome) {
      string message = $"zmeta: {shownPath} was {outcome}";
      if ("error".Equals(level)) {
        Debug.LogError(message);
      } else if ("warning".Equals(level)) {
        Debug.LogWarning(message);
      } else {
        Debug.Log(message);
      }
    }
  }

}
