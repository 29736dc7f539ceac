/* "PAC Explorer.exe": pythonw -I -m pac_explorer, under our own name and icon.
   Python runs inside it, so the taskbar and a pinned button belong to this file, and not to pythonw.exe. */

#include <Python.h>
#include <windows.h>

static wchar_t python[32768];

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR words, int show) {
    /* Workers are started as sys.executable, which must be a plain Python without a console. */
    GetModuleFileNameW(NULL, python, ARRAYSIZE(python));
    wcscpy(wcsrchr(python, L'\\'), L"\\pythonw.exe");

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.isolated = 1;
    config.parse_argv = 0;
    PyStatus status = PyConfig_SetArgv(&config, __argc, __wargv);
    if (!PyStatus_Exception(status)) status = PyConfig_SetString(&config, &config.executable, python);
    if (!PyStatus_Exception(status)) status = PyConfig_SetString(&config, &config.run_module, L"pac_explorer");
    if (!PyStatus_Exception(status)) status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status)) {
        const char *reason = status.err_msg ? status.err_msg : "it exited";
        char text[400];
        snprintf(text, sizeof text, "Python cannot start: %s. Try installing PAC Explorer again.", reason);
        MessageBoxA(NULL, text, "PAC Explorer", MB_ICONERROR);
        return 1;
    }
    return Py_RunMain();
}
