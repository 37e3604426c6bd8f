using System;
using System.Security.Cryptography;

namespace XLua {
  /// <summary>Wraps a loader, and refuses each file that the holder of the private key has not
  /// signed. A signed file is an RSA signature (PKCS #1 v1.5, of the SHA-1) and then the script, as
  /// xLua's FilesSignature writes it.</summary>
  public class SignatureLoader {
    readonly RSACryptoServiceProvider key = new RSACryptoServiceProvider();
    readonly LuaEnv.CustomLoader loader;

    /// <param name="publicKey">A CSP blob in Base64, as xLua's KeyPairsGen writes it.</param>
    /// <param name="loader">It gives the signed files.</param>
    public SignatureLoader(string publicKey, LuaEnv.CustomLoader loader) {
      if (publicKey == null)
        throw new ArgumentNullException(nameof(publicKey));
      this.loader = loader ?? throw new ArgumentNullException(nameof(loader));
      key.ImportCspBlob(Convert.FromBase64String(publicKey));
    }

    public static implicit operator LuaEnv.CustomLoader(SignatureLoader signed) => signed.Load;

    byte[] Load(ref string path) {
      byte[] file = loader(ref path);
      if (file == null)
        return null;
      var signature = new byte[key.KeySize / 8];
      if (file.Length < signature.Length)
        throw new InvalidProgramException($"zlua: {path} is too short to have a signature");
      var script = new byte[file.Length - signature.Length];
      Buffer.BlockCopy(file, 0, signature, 0, signature.Length);
      Buffer.BlockCopy(file, signature.Length, script, 0, script.Length);
      // An instance is passed, since a name would be looked up by reflection, and may be stripped.
      using (var hash = new SHA1CryptoServiceProvider()) {
        if (!key.VerifyData(script, hash, signature))
          throw new InvalidProgramException($"zlua: {path} has an invalid signature");
      }
      return script;
    }
  }
}
