"""Compile a project's finals and links into a release. Invalid passes never block it."""

from lexgroup.compiler.release import BuildSummary, compile_in_memory, compile_project

__all__ = ["BuildSummary", "compile_in_memory", "compile_project"]
