// The builder recognizes these attributes by name and reads their arguments from metadata.

using System;

namespace ZLua {
  /// <summary>Gives a method another name in Lua, in place of its C# name. Methods that end up with
  /// the same name form one overload group.</summary>
  [AttributeUsage(AttributeTargets.Method, Inherited = false)]
  public sealed class LuaAliasAttribute : Attribute {
    public LuaAliasAttribute(string alias) {
      Alias = alias;
    }

    public string Alias { get; }
  }

  /// <summary>Lets scripts call the extension methods of these classes with a colon, on objects of
  /// the marked type and of the types that derive from it.</summary>
  [AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface,
                  AllowMultiple = true, Inherited = false)]
  public sealed class LuaExtensionAttribute : Attribute {
    public LuaExtensionAttribute(params Type[] extensionTypes) {
      ExtensionTypes = extensionTypes;
    }

    public Type[] ExtensionTypes { get; }
  }

  /// <summary>The form that a value takes in Lua. Plans store these numbers.</summary>
  public enum LuaMarshalType {
    /// <summary>The usual form of the declared type.</summary>
    Default,
    /// <summary>Userdata, even for a string.</summary>
    UserData,
    /// <summary>A Lua string, for a byte array.</summary>
    Bytes,
    /// <summary>A handle that is valid during one call from C# to Lua.</summary>
    OpaqueValue,
    /// <summary>One Lua value for each listed member.</summary>
    UnpackedValues,
    /// <summary>One table, keyed by the listed members.</summary>
    Table,
    /// <summary>Userdata that shows the members of the object's own class, and not only those of
    /// the declared type.</summary>
    ActualTypeUserData,
  }

  /// <summary>Chooses how a value crosses to and from Lua. The attribute nearest to the value wins,
  /// and any attribute beats an XML rule.</summary>
  [AttributeUsage(AttributeTargets.Parameter | AttributeTargets.ReturnValue |
                      AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Class |
                      AttributeTargets.Struct | AttributeTargets.Interface,
                  Inherited = false)]
  public sealed class LuaMarshalAsAttribute : Attribute {
    public LuaMarshalAsAttribute(LuaMarshalType marshalType = LuaMarshalType.Default) {
      MarshalType = marshalType;
    }

    public LuaMarshalType MarshalType { get; }

    /// <summary>The public fields and properties that Table and UnpackedValues carry. In a Table, a
    /// name that ends in '?' is optional.</summary>
    public string[] Members { get; set; }

    /// <summary>Another name for <see cref="Members"/>.</summary>
    public string[] FieldOrPropertyNames {
      get { return Members; }
      set { Members = value; }
    }
  }
}
