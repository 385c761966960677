@echo off
setlocal
rem The `python` on the PATH may be missing, or an old trainer's. Then python.org's launcher finds the newest.
set "launcher=python"
python -c "import sys; sys.exit(sys.version_info.minor in range(10))" >nul 2>nul
if not errorlevel 1 goto launch
py -3 --version >nul 2>nul
if not errorlevel 1 set "launcher=py -3"
:launch
%launcher% "%~dp0launch.py" %*
exit /b %errorlevel%
