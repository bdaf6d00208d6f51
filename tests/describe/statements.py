"""Statements written for these tests, each in the manner of one judge."""

BLOCK = r"""<html><head><title>Ferries</title><script>var input = "<h3>Input</h3>";</script></head>
<body><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p>
<h3>Problem Statement</h3><p>Ferry <var>i</var> joins islands <var>u_i</var> and <var>v_i</var>.</p>
<h3>Constraints</h3><ul>
<li><var>2 \leq N \leq 2 \times 10^5</var></li>
<li><var>1 \leq M \leq 2 \times 10^5</var></li>
<li><var>0 \leq H_i \leq 10^9</var></li>
<li><var>1 \leq u_i &lt; v_i \leq N</var></li>
<li>All input values are integers.</li></ul>
<h3>Input</h3><p>The input is given from Standard Input in the following format:</p>
<pre><var>N</var> <var>M</var>
<var>H_1</var> <var>H_2</var> <var>\ldots</var> <var>H_N</var>
<var>u_1</var> <var>v_1</var>
<var>\vdots</var>
<var>u_M</var> <var>v_M</var>
</pre>
<h3>Output</h3><p>Print the answer.</p>
<h3>Sample Input 1</h3><pre>3 2
5 0 7
1 2
2 3
</pre><h3>Sample Output 1</h3><pre>12
</pre></body></html>
"""

BLOCK_MARKDOWN = r"""# Ferries

Time Limit: 2 sec / Memory Limit: 1024 MiB

## Constraints

- $2 \leq N \leq 2 \times 10^5$
- $1 \leq M \leq 2 \times 10^5$
- $0 \leq H_i \leq 10^9$
- $1 \leq u_i < v_i \leq N$

## Input

```
$N$ $M$
$H_1$ $H_2$ $\ldots$ $H_N$
$u_1$ $v_1$
$\vdots$
$u_M$ $v_M$
```

## Output

Print the answer.

## Sample Input 1

```
3 2
5 0 7
1 2
2 3
```

## Sample Output 1

```
12
```
"""

BLOCK_COPIED = """Ferries
Time Limit: 2 sec / Memory Limit: 1024 MiB

Constraints
2≤N≤2×10^5
1≤M≤2×10^5
0≤H_i≤10^9
1≤u_i<v_i≤N

Input
The input is given from Standard Input in the following format:

N M
H_1 H_2 … H_N
u_1 v_1
⋮
u_M v_M

Output
Print the answer.

Sample Input 1
Copy
3 2
5 0 7
1 2
2 3
Sample Output 1
Copy
12
"""

CASES = r"""<div class="problem-statement"><div class="header"><div class="title">B. Lanterns</div>
<div class="time-limit"><div class="property-title">time limit per test</div>1 second</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
</div><div><p>Lanterns hang in a row.</p></div>
<div class="input-specification"><div class="section-title">Input</div>
<p>The first line contains a single integer $$$t$$$ ($$$1 \le t \le 10^4$$$) — the number of test
cases.</p>
<p>The first line of each test case contains two integers $$$n$$$ and $$$k$$$
($$$1 \le k \le n \le 10^5$$$) — the number of lanterns and of matches.</p>
<p>The second line of each test case contains $$$n$$$ integers $$$a_1, a_2, \ldots, a_n$$$
($$$1 \le a_i \le 10^9$$$).</p>
<p>It is guaranteed that the sum of $$$n$$$ over all test cases does not exceed $$$10^5$$$.</p>
</div>
<div class="output-specification"><div class="section-title">Output</div>
<p>For each test case, print one integer.</p></div>
<div class="sample-tests"><div class="section-title">Example</div><div class="sample-test">
<div class="input"><div class="title">Input</div><pre>2
3 1
4 4 9
1 1
6
</pre></div><div class="output"><div class="title">Output</div><pre>9
6
</pre></div></div></div></div>
"""

SECTIONS = """Pipes
Time limit: 1.00 s
Memory limit: 512 MB

There are n pumps and m pipes.

Input
The first input line has two integers n and m: the number of pumps and pipes.
Then there are m lines describing the pipes. Each line has three integers a, b and c: a pipe \
runs from pump a to pump b and has width c.

Output
Print one integer: the widest pipe.

Constraints
1 ≤ n ≤ 500
1 ≤ m ≤ 1000
1 ≤ a, b ≤ n
1 ≤ c ≤ 10^9

Example
Input:
3 2
1 2 8
2 3 5

Output:
8
"""

KOREAN = """텃밭

시간 제한\t메모리 제한
2 초\t128 MB

문제
텃밭에 심은 배추를 센다.

입력
첫째 줄에 텃밭의 세로 크기 N과 가로 크기 M이 주어진다. (1 ≤ N, M ≤ 50)
둘째 줄부터 N개의 줄에 걸쳐 M개의 정수가 주어진다. 각 정수는 0 또는 1이다.

출력
첫째 줄에 배추의 수를 출력한다.

예제 입력 1
2 3
0 1 0
1 1 0
예제 출력 1
3
"""

ALL = {
    "block": BLOCK,
    "markdown": BLOCK_MARKDOWN,
    "copied": BLOCK_COPIED,
    "cases": CASES,
    "sections": SECTIONS,
    "korean": KOREAN,
}
