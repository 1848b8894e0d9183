"""Git repositories for tests."""

from lexgroup.store.git import run_git


def commit_all(directory):
    """Commit every file in `directory`, creating its repository if needed. Return the commit."""
    run_git(directory, "init", "--initial-branch=main")
    run_git(directory, "add", "--all")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run_git(directory, *identity, "commit", "--message=Test")
    return run_git(directory, "rev-parse", "HEAD").decode().strip()


def clone_repository(origin, directory, user_name):
    """Clone `origin` into `directory` for the git user `user_name`, and return `directory`."""
    settings = ("-c", f"user.name={user_name}", "-c", "user.email=test@example.org")
    run_git(directory.parent, "clone", *settings, str(origin), str(directory))
    return directory
