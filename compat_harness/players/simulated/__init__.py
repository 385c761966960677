"""A player in Python that speaks the protocol which a C# revision declares. It runs none of that revision's code."""
