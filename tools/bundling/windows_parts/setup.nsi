; Installs for one user, so it needs no administrator. windows.py gives the values that are not defined here.

Target amd64-unicode
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "PAC Explorer"
!define PROGRAM "$INSTDIR\runtime\${NAME}.exe"
!define CLASSES "Software\Classes"
!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\PACExplorer"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation
AllowSkipFiles off

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "${NAME} is installed for you alone, and needs no administrator. It gets an entry \
    in the Start menu, opens .pac and .paclesson files, and adds the command pac-explorer.$\n$\nThe licences of the \
    software that comes with it are put in the folder $\"licences$\"."
!define MUI_FINISHPAGE_TEXT "${NAME} is in the Start menu.$\n$\nThe command pac-explorer works in each terminal that \
    you open from now on."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your scenes, lessons, homework, progress and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Abort "${reason}"
!macroend

; A DLL that is in use cannot be opened for writing.
!macro RequireClosed folder
    ${DoWhile} ${FileExists} "${folder}\runtime\${PYTHON_DLL}"
        ClearErrors
        FileOpen $0 "${folder}\runtime\${PYTHON_DLL}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Save your work and close it." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Abort "${NAME} is still running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; Leaves 0 in $0 if it worked.
!macro EditPath action
    nsExec::ExecToLog '"$INSTDIR\runtime\python.exe" -I -S "$INSTDIR\runtime\user_path.py" ${action} "$INSTDIR\bin"'
    Pop $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

; Other programs use .pac too, so the former owner is kept, and gets it back.
!macro Associate ending type description
    ReadRegStr $0 HKCU "${CLASSES}\${ending}" ""
    ${If} $0 != "${type}"
        WriteRegStr HKCU "${CLASSES}\${type}" FormerOwner $0
    ${EndIf}
    WriteRegStr HKCU "${CLASSES}\${ending}" "" "${type}"
    WriteRegStr HKCU "${CLASSES}\${ending}\OpenWithProgids" "${type}" ""
    WriteRegStr HKCU "${CLASSES}\${type}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate ending type
    ReadRegStr $0 HKCU "${CLASSES}\${ending}" ""
    ReadRegStr $1 HKCU "${CLASSES}\${type}" FormerOwner
    ${If} $0 == "${type}"
        ${If} $1 == ""
            DeleteRegValue HKCU "${CLASSES}\${ending}" ""
        ${Else}
            WriteRegStr HKCU "${CLASSES}\${ending}" "" $1
        ${EndIf}
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${ending}\OpenWithProgids" "${type}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}"
    DeleteRegKey HKCU "${CLASSES}\${type}"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Refuse "${NAME} needs Windows 10 or newer."
    ${EndIf}
FunctionEnd

Function RequireWritable
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse "You cannot write to $INSTDIR. Run the setup again, and choose a folder of your own."
    ${EndIf}
    Delete $0
FunctionEnd

; Only its own uninstaller knows which files an earlier version has.
Function RemoveEarlierVersion
    ReadRegStr $1 HKCU "${APPS_ENTRY}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\Uninstall.exe"
        !insertmacro RequireClosed $1
        DetailPrint "Removing the version that is installed"
        ExecWait '"$1\Uninstall.exe" /S _?=$1'
        Delete "$1\Uninstall.exe"
        RMDir $1
    ${EndIf}
FunctionEnd

Function Start
    SetOutPath $DOCUMENTS
    Exec '"${PROGRAM}"'
FunctionEnd

Section
    Call RequireWritable
    Call RemoveEarlierVersion

    ; First, so that a setup that is cut short can be removed too.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${APPS_ENTRY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_ENTRY}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoRepair 1

    SetDetailsPrint textonly
    File /r "${WORK}/stage/*"
    SetDetailsPrint both

    ; The shortcut starts in this folder, and the first Save offers it.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
    !insertmacro Associate .pac PACExplorer.Scene "${NAME} scene"
    !insertmacro Associate .paclesson PACExplorer.Lesson "${NAME} lesson"
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath add
    ${If} $0 != 0
        MessageBox MB_OK|MB_ICONEXCLAMATION "The PATH could not be changed. The commands are in $INSTDIR\bin." /SD IDOK
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro RequireClosed $INSTDIR
    !insertmacro EditPath remove
    !insertmacro Dissociate .pac PACExplorer.Scene
    !insertmacro Dissociate .paclesson PACExplorer.Lesson
    !insertmacro AnnounceFileTypes
    Delete "$SMPROGRAMS\${NAME}.lnk"

    SetOutPath $TEMP
    SetDetailsPrint textonly
    !include "${WORK}/removal.nsh"
    SetDetailsPrint both
    Delete "$INSTDIR\Uninstall.exe"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${APPS_ENTRY}"
SectionEnd
