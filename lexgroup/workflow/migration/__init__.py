"""Migrate a project to other versions of its resources.

Each file is migrated from the version that it records, independently of other files. A file that is
added later, or that an interrupted run skipped, therefore gets the same result.
"""

from lexgroup.workflow.migration.plan import Migration, plan_migration
from lexgroup.workflow.migration.report import EntryMigrationReport, LinkChange, SenseChange

__all__ = ["EntryMigrationReport", "LinkChange", "Migration", "SenseChange", "plan_migration"]
