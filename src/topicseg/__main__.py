from topicseg.cli.main import app

app(prog_name="topicseg")
