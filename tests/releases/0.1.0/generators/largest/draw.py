from judge.drawing import Cell, Graph, Grid, Table


def draw(input, expected, output):
    return [Grid([[Cell("S", "start")]]), Graph([(1, 2, "7")]), Table(["drawn"], [["x"]])]
