using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace ZMeta.Weaver {

  /// <summary>Finds the members that a [BlackList] list or filter means.</summary>
  sealed class BlackList {
    const BindingFlags Visible = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static |
                                 BindingFlags.FlattenHierarchy;
    const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    readonly Assembly[] assemblies;
    readonly Type[] listed;
    readonly Action<string> warn;
    readonly ILookup<string, Type> closedByName;

    /// <param name="listed">The types of [LuaCallCSharp], which are all that filters see.</param>
    public BlackList(Assembly[] assemblies, Type[] listed, Action<string> warn) {
      this.warn = warn;
      this.assemblies = assemblies;
      this.listed = listed;
      closedByName = listed.Where(type => type.IsGenericType).ToLookup(type => type.ToString());
    }

    /// <summary>Each belongs to a type's definition, since that is all that a plan has.</summary>
    public IEnumerable<MemberInfo> MembersOf(Mark list) {
      return list.Read(Find).Where(member => !(member is Type)).Select(InDefinition);
    }

    IEnumerable<MemberInfo> Find(object list) {
      if (list is Func<MemberInfo, bool> filter)
        return listed.SelectMany(type => type.GetMembers(Visible)).Where(filter);
      return ((List<List<string>>)list).SelectMany(entry => Named(entry.ToArray()));
    }

    // An entry is a type, a member, and for a method the types of its parameters. One that names
    // nothing is no mistake, since a list serves many platforms and versions of Unity.
    IEnumerable<MemberInfo> Named(string[] entry) {
      if (entry.Length < 2 || entry.Any(string.IsNullOrEmpty))
        throw new FormatException($"{{{string.Join(", ", entry)}}} does not name a type's member");
      MemberInfo[] named = TypesNamed(entry[0])
                               .SelectMany(type => type.GetMembers(Declared))
                               .Where(member => member.Name == entry[1])
                               .ToArray();
      MemberInfo[] meant =
          Array.FindAll(named, member => !(member is MethodBase method) ||
                                         ParametersOf(method).SequenceEqual(entry.Skip(2)));
      if (meant.Length == 0 && named.Length > 0) {
        warn($"the black list's entry {{{string.Join(", ", entry)}}} hides nothing, since no " +
             "overload has those types of parameters");
      }
      return meant;
    }

    IEnumerable<Type> TypesNamed(string name) {
      if (closedByName.Contains(name))
        return closedByName[name];
      string definition = name.Split('[')[0];
      return assemblies.Select(assembly => assembly.GetType(definition))
          .Where(type => type != null);
    }

    public static IEnumerable<string> ParametersOf(MethodBase method) {
      return method.GetParameters().Select(parameter => parameter.ParameterType.ToString());
    }

    static MemberInfo InDefinition(MemberInfo member) {
      Type type = member.DeclaringType;
      return type.IsConstructedGenericType
                 ? type.GetGenericTypeDefinition().GetMembers(Declared).First(
                       own =>
                           own.MetadataToken == member.MetadataToken && own.Module == member.Module)
                 : member;
    }
  }

}
