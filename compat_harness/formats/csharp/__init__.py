"""The one reader of C#: its syntax tree, the types and namespaces in a file, and a quick search for files to parse."""
