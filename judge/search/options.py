from judge.options import Options

__all__ = ["Options"]
