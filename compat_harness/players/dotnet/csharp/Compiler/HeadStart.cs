using System.Collections.Generic;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CompatHarness.Compiler;

/// <summary>The work of an earlier build that a later one can reuse.</summary>
/// <param name="Compilation">It has the edited files as they are written, and the others as they were repaired.</param>
/// <param name="Stubs">Those of the other files.</param>
internal sealed record HeadStart(List<SyntaxTree> Edited, CSharpCompilation Compilation, ApiUse[] Stubs);
