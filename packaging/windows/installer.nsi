; Installs Digestwin for one user, without administrator rights. installer.cmake gives the values.

; Debian's 32-bit stubs install nothing under 64-bit Wine, and the makers' NSIS has no others.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Digestwin"

Name Digestwin
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Digestwin"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Digestwin ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Digestwin
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Digestwin installer"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "Free software under GPL-3.0-only"

!define MUI_ICON digestwin.ico
!define MUI_UNICON digestwin.ico
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "Digestwin is free software. Its libraries' licences are installed with it."
!define MUI_FINISHPAGE_RUN "$INSTDIR\digestwin.exe"
!if ! /FileExists "${STAGE}/digestwin-neural.dll"
    !define MUI_FINISHPAGE_TEXT_LARGE
    !define MUI_FINISHPAGE_TEXT "Digestwin is in the Start menu.$\n$\nThis edition has no LibTorch, so it cannot \
        train or run the LSTM, the MLP or TabPFN. It keeps such models in the projects that it opens."
!endif
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Digestwin, its settings and its downloads. Your projects, \
    feedstocks and column mappings stay."
!insertmacro MUI_PAGE_LICENSE "${STAGE}/LICENSE"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Windows does not let a running program be written to.
!macro RequireClosed program
    ${If} ${FileExists} "${program}"
        ClearErrors
        FileOpen $1 "${program}" a
        ${If} ${Errors}
            !insertmacro Refuse "Close Digestwin, and try again."
        ${EndIf}
        FileClose $1
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 18362
        !insertmacro Refuse "Digestwin needs 64-bit Windows 10, version 1903, or later."
    ${EndIf}
FunctionEnd

Section
    ; An earlier version removes its own files, and keeps the settings.
    ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
    ${If} $0 != ""
    ${AndIf} ${FileExists} "$0\uninstall.exe"
        ExecWait '"$0\uninstall.exe" /S /UPDATE _?=$0' $1
        ${If} $1 != 0
            !insertmacro Refuse "Close Digestwin, and try again."
        ${EndIf}
        Delete "$0\uninstall.exe"
        RMDir $0
    ${EndIf}

    ClearErrors
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ${If} ${Errors}
        !insertmacro Refuse "Cannot write to $INSTDIR. Choose a folder of your own."
    ${EndIf}
    File /r "${STAGE}\*"

    SetOutPath $DOCUMENTS ; The shortcut starts there.
    CreateShortcut "$SMPROGRAMS\Digestwin.lnk" "$INSTDIR\digestwin.exe"

    SectionGetSize 0 $0
    WriteRegStr HKCU "${ENTRY}" DisplayName Digestwin
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\digestwin.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RequireClosed "$INSTDIR\digestwin.exe"
    !insertmacro RequireClosed "$INSTDIR\digestwin-cli.exe"
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Digestwin.lnk"
    DeleteRegKey HKCU "${ENTRY}"

    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /UPDATE $1
    ${If} ${Errors}
        DeleteRegKey HKCU Software\Digestwin
        RMDir /r "$LOCALAPPDATA\cache\digestwin"
        ; Without /r, a folder goes only if it is empty. These may hold the user's own work.
        RMDir "$LOCALAPPDATA\cache"
        RMDir "$LOCALAPPDATA\Programs"
        RMDir "$LOCALAPPDATA\Digestwin\Digestwin\mappings"
        RMDir "$LOCALAPPDATA\Digestwin\Digestwin\recovery"
        RMDir "$LOCALAPPDATA\Digestwin\Digestwin"
        RMDir "$LOCALAPPDATA\Digestwin"
    ${EndIf}
SectionEnd
