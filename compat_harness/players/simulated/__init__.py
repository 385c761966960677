"""A player with no Unity in it. It declares what a C# revision declares, and cannot see that revision's logic."""
