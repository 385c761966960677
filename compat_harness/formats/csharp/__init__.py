"""The one reader of C# source."""
