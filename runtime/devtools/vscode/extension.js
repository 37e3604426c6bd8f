// The game itself is the debug adapter, so this only tells VS Code where it listens.
"use strict";
const vscode = require("vscode");
const [defaults] = require("./package.json").contributes.debuggers[0].initialConfigurations;

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider(defaults.type, {
      // With no launch.json, the configuration is empty.
      resolveDebugConfiguration: (_folder, configuration) => ({
        ...defaults,
        sourceRoots: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
        ...configuration,
      }),
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(defaults.type, {
      createDebugAdapterDescriptor: (session) => new vscode.DebugAdapterServer(session.configuration.port, "127.0.0.1"),
    }),
  );
};
