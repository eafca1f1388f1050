<scene format="1"/>
