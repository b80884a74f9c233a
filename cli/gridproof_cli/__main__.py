from gridproof_cli.main import run

run()
