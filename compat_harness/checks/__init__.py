"""The checks: a module or folder for each, with the script and the C# that it runs. `table` lists them."""
