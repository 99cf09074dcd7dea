; For Inno Setup 6. installers/build.py defines Version, Application and Icon.
#define Name "MCP App Designer"
#define Program "{app}\" + Name + ".exe"
#define FileType "MCPAppDesigner.Project"

[Setup]
AppId=mcp-app-designer
AppName={#Name}
AppVersion={#Version}
DefaultDirName={autopf}\{#Name}
; For this user only, so that no administrator is needed.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
DisableProgramGroupPage=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={#Program}
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's templates and components would otherwise still be found.
Type: filesandordirs; Name: "{app}\_internal\designer"

[Files]
Source: "{#Application}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#Name}"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.mcpdesign"; ValueType: string; ValueData: "{#FileType}"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}"; ValueType: string; ValueData: "{#Name} project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\{#FileType}\shell\open\command"; ValueType: string; ValueData: """{#Program}"" open --from-desktop ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open {#Name}"; Flags: nowait postinstall skipifsilent
